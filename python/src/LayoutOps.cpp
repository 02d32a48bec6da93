//===- LayoutOps.cpp - Ops that move elements -----------------------------===//

#include "Bind.h"

#include <nanobind/stl/pair.h>

using namespace shapewright;
using namespace shapewright::python;

using At = SourceLocation;
using In = const Tensor &;

template <>
struct python::Parameter<PadWidth> {
  using Size = Parameter<Dim>;
  using Python = std::pair<Size::Python, Size::Python>;
  static PadWidth convert(const Python &pair, At at) {
    return {Size::convert(pair.first, at), Size::convert(pair.second, at)};
  }
};

static void bindLayout(nb::module_ &module) {
  nb::tuple all;
  module.def("reshape", wrap(reshape), "x"_a, "shape"_a,
             "One size may be -1, which stands for the rest.");
  module.def("flatten", wrap(flatten), "x"_a, "first"_a = 0, "last"_a = -1,
             "Merges the axes from `first` to `last`, inclusive.");
  module.def("squeeze", wrap(squeeze), "x"_a, "axis"_a = all,
             "Drops the axes, or each literal 1.");
  module.def("unsqueeze", wrap(unsqueeze), "x"_a, "axis"_a,
             "Adds axes of size 1.");
  module.def("transpose", wrap(transpose), "x"_a, "first"_a = -2,
             "second"_a = -1, "Swaps two axes.");
  module.def("permute", wrap(permute), "x"_a, "axes"_a,
             "Axis `i` of the result is axis `axes[i]` of `x`.");
  module.def("flip", wrap(flip), "x"_a, "axis"_a = all,
             "Reverses along the axes, or along all.");
  module.def("broadcast_to", wrap(broadcastTo), "x"_a, "shape"_a,
             "Adds leading axes, and stretches each literal 1.");
  module.def("tile", wrap(tile), "x"_a, "repeats"_a,
             "Lays copies side by side.");
  module.def("concat", wrap(concat), "tensors"_a, "axis"_a = 0,
             "Joins along an axis.");
  module.def("stack", wrap(stack), "tensors"_a, "axis"_a = 0,
             "Joins along a new axis.");
  module.def("pad", wrap(pad), "x"_a, "widths"_a, "value"_a = 0,
             "`widths` has a `(before, after)` for each of the last axes.");
  module.def("slice", wrap(slice), "x"_a, "axis"_a, "start"_a, "stop"_a,
             "step"_a = 1,
             "`start:stop:step`. Unlike indexing, it requires the range to lie "
             "within the axis.");
  module.def("narrow", wrap(narrow), "x"_a, "axis"_a, "start"_a, "length"_a,
             "`slice`, by length.");
  module.def("split", wrap(split), "x"_a, "count"_a, "axis"_a = 0,
             "Into equal parts.");
  module.def("split_sizes", wrap(splitSizes), "x"_a, "sizes"_a, "axis"_a = 0,
             "Into parts of these sizes.");
  module.def("tril", wrap(tril), "x"_a, "diagonal"_a = 0,
             "Zeroes what is above the diagonal.");
  module.def("triu", wrap(triu), "x"_a, "diagonal"_a = 0,
             "Zeroes what is below the diagonal.");
}

static ScatterMode toScatterMode(std::string_view name, At at) {
  constexpr std::pair<std::string_view, ScatterMode> kModes[] = {
      {"replace", ScatterMode::Replace},
      {"add", ScatterMode::Add},
      {"min", ScatterMode::Min},
      {"max", ScatterMode::Max}};
  for (auto [known, mode] : kModes)
    if (known == name)
      return mode;
  throw Error("scatter: the mode must be 'replace', 'add', 'min' or 'max'",
              std::string(at.file), at.line);
}

static void bindIndexing(nb::module_ &module) {
  module.def(
      "gather", wrap(gather), "x"_a, "indices"_a, "axis"_a = 0,
      "NumPy's `take`. An index out of range reads the nearest element.");
  module.def("index_select", wrap(indexSelect), "x"_a, "axis"_a, "indices"_a,
             "`gather` with a vector of indices.");
  module.def("embedding", wrap(embedding), "table"_a, "ids"_a,
             "The rows of a `[vocabulary, width]` table.");
  module.def("take_along_axis", wrap(takeAlongAxis), "x"_a, "indices"_a,
             "axis"_a, "As in NumPy.");
  module.def("scatter",
             wrap(+[](In x, In indices, In updates, int64_t axis,
                      std::string_view mode, At at) {
               return scatter(x, indices, updates,
                              {axis, toScatterMode(mode, at)}, at);
             }),
             "x"_a, "indices"_a, "updates"_a, "axis"_a = 0, nb::kw_only(),
             "mode"_a = "replace",
             "A copy of `x` with `updates` where `gather` would read. `mode` "
             "may also be 'add', 'min' or 'max'.");
  module.def("dynamic_slice", wrap(dynamicSlice), "x"_a, "starts"_a, "sizes"_a,
             "The block at `starts`, which are clamped so that it fits.");
  module.def("dynamic_update_slice", wrap(dynamicUpdateSlice), "x"_a,
             "update"_a, "starts"_a,
             "A copy of `x` with `update` in place of that block.");
  module.def("unfold", wrap(unfold), "x"_a, "axis"_a, "size"_a, "step"_a = 1,
             "The windows along an axis, with a new last axis within each.");
}

void python::bindLayoutOps(nb::module_ &module) {
  bindLayout(module);
  bindIndexing(module);
}
