//===- Formats.cpp - Files that are mistaken for a program ----------------===//

#include "io/Formats.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"

using llvm::StringRef;

static constexpr llvm::StringLiteral kBytecodeMagic = "ML\xefR";

/// A portable artifact is MLIR bytecode whose producer is StableHLO itself.
static bool startsWithArtifact(StringRef bytes) {
  return bytes.starts_with(kBytecodeMagic) &&
         bytes.take_front(32).contains("StableHLO_v");
}

StringRef shapewright::explainForeignFormat(StringRef bytes) {
  if (startsWithArtifact(bytes))
    return "is a serialised StableHLO artifact (VHLO bytecode), which is not "
           "read yet. This Python gives its text:\n"
           "  from jaxlib.mlir import ir; from jax.extend import mlir; "
           "print(mlir.deserialize_portable_artifact(open(PATH, 'rb').read(), "
           "ir.Context()))";
  if (bytes.starts_with(kBytecodeMagic))
    return {};

  StringRef head = bytes.take_front(256);
  if (llvm::none_of(head, [](unsigned char c) { return c < '\t'; }))
    return {};
  if (head.starts_with("\x93NUMPY"))
    return "is a NumPy array, not a program";
  if (head.starts_with("GGUF"))
    return "holds GGUF weights, not a program";
  if (head.starts_with("PK\x03\x04"))
    return "is a zip archive, such as a PyTorch checkpoint, not MLIR";
  if (head.substr(4).starts_with("TFL3"))
    return "is a TFLite model; convert it to TOSA or StableHLO first";
  if (head.substr(8).starts_with("{") &&
      llvm::support::endian::read64le(head.data()) <= bytes.size())
    return "holds safetensors weights, not a program";
  if (size_t at = bytes.find(kBytecodeMagic);
      at != StringRef::npos && startsWithArtifact(bytes.substr(at)))
    return "is a serialised jax.export.Exported (VHLO bytecode), which is not "
           "read yet. This Python gives its text:\n"
           "  import jax; print(jax.export.deserialize(bytearray(open(PATH, "
           "'rb').read())).mlir_module())";
  // A ModelProto opens with field 1, its small IR version.
  if (head.size() > 2 && head[0] == '\x08' && head[1] > 0 && head[1] < 32)
    return "looks like an ONNX model; convert it to StableHLO, TOSA or linalg "
           "first";
  return "is a binary file, not MLIR text or bytecode";
}
