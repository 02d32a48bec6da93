//===- CommandLine.cpp - Options and help ---------------------------------===//
//
// The only file that includes CLI11, which is slow to compile.
//
//===----------------------------------------------------------------------===//

#include "Commands.h"

#include "llvm/ADT/STLExtras.h"

#include <CLI/CLI.hpp>

using namespace shapewright;
using namespace shapewright::cli;

static void addRepeatable(CLI::App &app, const std::string &name,
                          std::vector<std::string> &values,
                          const std::string &form, const std::string &help) {
  app.add_option(name, values, help)
      ->option_text(form)
      ->allow_extra_args(false);
}

/// Adds a command with the options that all share.
static CLI::App &addCommand(CLI::App &app, Invocation &invocation,
                            const std::string &name, Command command,
                            const std::string &help,
                            const std::string &examples) {
  CLI::App &sub = *app.add_subcommand(name, help);
  sub.callback([&invocation, command] { invocation.command = command; });
  sub.footer("Examples:\n" + examples);

  Options &options = invocation.options;
  sub.add_option("FILE", options.file,
                 "MLIR text or bytecode, or - for standard input")
      ->option_text(" ")
      ->required();
  sub.add_option("--entry", options.sizes.entry,
                 "The function; by default main, or the only public one")
      ->option_text("NAME")
      ->take_last();
  addRepeatable(sub, "--shape", options.sizes.shapes, "ARG=SPEC",
                "Sizes of an argument: 0=b,s,384 or x=4,_");
  addRepeatable(sub, "--value", options.sizes.values, "ARG=SPEC",
                "The value of an integer argument: 2=k or 2=7");
  addRepeatable(sub, "--dim", options.sizes.dims, "NAME=N",
                "Fixes a named size");
  addRepeatable(sub, "--assume", options.sizes.assumptions, "COND",
                "Something you know: \"h % 16 == 0\"");
  return sub;
}

static void addOutput(CLI::App &sub, Options &options) {
  sub.add_option("-o,--output", options.output,
                 "Where to write; by default standard output")
      ->option_text("FILE");
}

static void addCommands(CLI::App &app, Invocation &invocation) {
  Options &options = invocation.options;

  CLI::App &inferApp = addCommand(
      app, invocation, "infer", infer,
      "Print the shapes of arguments and results, and which sizes are legal",
      "  shapewright infer model.mlir\n"
      "  shapewright infer model.mlir --shape 0=b,s,384 --json\n");
  inferApp.add_flag("--all", options.all, "Print the shape of every value");
  inferApp.add_flag("--json", options.json, "Print JSON");
  addOutput(inferApp, options);

  addCommand(app, invocation, "check", check,
             "Verify every function, and fail if no input size is legal",
             "  shapewright check model.mlir\n"
             "  shapewright check model.mlir --dim h=225\n");

  CLI::App &refineApp = addCommand(
      app, invocation, "refine", refine,
      "Write every known size into the types",
      "  shapewright refine model.mlir --dim b=1 --dim s=128 -o static.mlir\n"
      "  shapewright refine stale.mlir --repair -o fixed.mlir\n");
  refineApp.add_flag("--repair", options.repair,
                     "Recompute stale types instead of refusing them");
  addOutput(refineApp, options);

  CLI::App &reifyApp = addCommand(
      app, invocation, "reify", reify,
      "Refine results behind casts, and answer size queries from the inputs",
      "  shapewright reify model.mlir -o reified.mlir\n");
  addOutput(reifyApp, options);

  CLI::App &lowerApp = addCommand(
      app, invocation, "lower", lower,
      "Rewrite the program so that IREE compiles it once for every size",
      "  shapewright lower model.mlir -o lowered.mlir\n"
      "  shapewright lower model.mlir --shape 0=b,s,384 --assume \"s <= "
      "512\"\n");
  lowerApp
      .add_option(
          "--target", options.target,
          "iree, the default, or std, which lowers only the shape dialect")
      ->check(CLI::IsMember({"iree", "std"}))
      ->take_last();
  lowerApp.add_flag("--external-weights", options.externalWeights,
                    "Load parameters from a weights file at run time");
  addOutput(lowerApp, options);

  CLI::App &runApp = addCommand(
      app, invocation, "run", run,
      "Lower the program, compile it with IREE, and run it on .npy files",
      "  shapewright run model.mlir --input x.npy --input mask.npy -o out\n"
      "  shapewright run model.mlir --input ids.npy --parameters "
      "model.safetensors -o out\n");
  addRepeatable(runApp, "--input", options.inputs, "X.npy",
                "The next argument");
  runApp
      .add_option("--parameters", options.parameters,
                  "The weights: a safetensors file, or a folder of them")
      ->option_text("PATH");
  addRepeatable(runApp, "--iree-flag", options.ireeFlags, "FLAG",
                "For iree-compile: --iree-flag=--iree-opt-level=O3");
  runApp
      .add_option("-o,--output", options.output, "The folder for the results")
      ->option_text("DIR")
      ->required();

  CLI::App &viewApp =
      addCommand(app, invocation, "view", view,
                 "Draw the program with its shapes, as .html, .dot or .svg",
                 "  shapewright view model.mlir -o model.html\n"
                 "  shapewright view model.mlir --dim b=1 -o graph.svg\n");
  addOutput(viewApp, options);
}

/// What to say of the first argument that the parser did not expect.
static std::string explainUnexpected(const CLI::App &app,
                                     const std::string &argument) {
  std::vector<std::string> known;
  std::string kind = "option";
  if (app.get_parent() == nullptr && !argument.starts_with("-")) {
    kind = "command";
    for (const CLI::App *sub : app.get_subcommands({}))
      known.push_back(sub->get_name());
  } else if (argument.starts_with("-")) {
    for (const CLI::Option *option : app.get_options())
      known.push_back(option->get_name());
  } else {
    return "unexpected argument '" + argument + "'";
  }
  llvm::StringRef name = llvm::StringRef(argument).split('=').first;
  auto closest = llvm::min_element(known, [&](auto &lhs, auto &rhs) {
    return name.edit_distance(lhs) < name.edit_distance(rhs);
  });
  std::string message = "unknown " + kind + " '" + name.str() + "'";
  if (name.edit_distance(*closest) <= 2)
    message += "; did you mean '" + *closest + "'?";
  return message;
}

Invocation cli::parseCommandLine(int argc, char **argv) {
  Invocation invocation;
  CLI::App app("Works out the shapes in a tensor program, as formulas of its "
               "input sizes.",
               "shapewright");
  app.set_version_flag("--version", "shapewright " SHAPEWRIGHT_VERSION);
  app.require_subcommand(1);
  app.footer("Examples:\n"
             "  shapewright infer model.mlir\n"
             "  shapewright lower model.mlir -o lowered.mlir\n"
             "  shapewright refine --help\n\n"
             "Exit status: 0 for success, 1 for an invalid program or illegal "
             "sizes,\n2 for a wrong call or an unreadable file.");
  addCommands(app, invocation);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success &done) {
    invocation.command = nullptr;
    invocation.exitStatus = app.exit(done);
  } catch (const CLI::ParseError &error) {
    std::vector<CLI::App *> chosen = app.get_subcommands();
    const CLI::App &at =
        chosen.empty() || !app.remaining().empty() ? app : *chosen.front();
    std::vector<std::string> unexpected = at.remaining();
    printError((unexpected.empty()
                    ? error.what()
                    : explainUnexpected(at, unexpected.front())) +
               " (see `shapewright " +
               (&at == &app ? "" : at.get_name() + " ") + "--help`)");
    invocation.command = nullptr;
    invocation.exitStatus = kExitWrongCall;
  }
  return invocation;
}
