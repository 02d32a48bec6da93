//===- CompileTest.cpp - Graphs that run on IREE --------------------------===//

#include "../iree/Folder.h"
#include "GraphTest.h"

#include <cmath>

using namespace shapewright;

namespace {
class Compile : public FolderTest {
protected:
  void SetUp() override {
    FolderTest::SetUp();
    ::setenv("SHAPEWRIGHT_CACHE", folder.c_str(), /*overwrite=*/1);
  }

  /// A file with one f32 tensor, less the last `missing` bytes.
  std::string writeWeight(const std::string &key, const std::string &shape,
                          const std::vector<float> &values, int missing = 0) {
    size_t size = values.size() * sizeof(float);
    std::string header = "{\"" + key + R"(":{"dtype":"F32","shape":)" + shape +
                         R"(,"data_offsets":[0,)" + std::to_string(size) +
                         "]}}";
    header.resize(120, ' ');
    std::string bytes = std::string("\x78\0\0\0\0\0\0\0", 8) + header;
    bytes.append(reinterpret_cast<const char *>(values.data()), size - missing);
    return write("model.safetensors", bytes);
  }
};
} // namespace

static std::vector<float> getWave(size_t count) {
  std::vector<float> values(count);
  for (size_t i = 0; i < count; ++i)
    values[i] = std::sin(float(i * i % 1009)) / 4;
  return values;
}

TEST_F(Compile, OnceForAllSizes) {
  std::vector<float> weight = getWave(size_t(384) * 1536);
  std::string weights = writeWeight("dense.weight", "[384,1536]", weight);

  Graph g;
  Dim batch = g.dim("batch"), seq = g.dim("seq", {.min = 1, .max = 512});
  Tensor x = g.input("x", f32, {batch, seq, 384});
  Tensor w = g.parameter("dense.weight", f32, {384, 1536});
  Tensor y = reshape(gelu(matmul(x, w)) * 0.5, {batch * seq, -1});
  g.output("y", y);
  EXPECT_EQ(toString(y.shape()), "[batch*seq, 1536]");
  g.save(folder + "/dense.mlir");
  EXPECT_TRUE(std::filesystem::exists(folder + "/dense.mlir"));
  Executable dense = compile(g, {.parameters = weights});

  for (auto [b, s] : {std::pair<int64_t, int64_t>{1, 1}, {2, 3}}) {
    std::vector<float> input = getWave(b * s * 384);
    Array out = dense(Array(input, {b, s, 384}))[0];
    ASSERT_EQ(out.shape(), (Sizes{b * s, 1536}));
    for (size_t at = 0; at < out.size(); at += 97) {
      double dot = 0;
      for (size_t k = 0; k < 384; ++k)
        dot += input[at / 1536 * 384 + k] * weight[k * 1536 + at % 1536];
      EXPECT_NEAR(out.data<float>()[at],
                  dot * (1 + std::erf(dot / std::sqrt(2))) / 4, 1e-5);
    }
  }
  EXPECT_TRUE(throwsWith<ShapeError>(
      "seq <= 512", [&] { dense(Array::zeros(f32, {1, 513, 384})); }));

  // The cache goes by content, so an op that no output needs changes nothing.
  exp(y);
  EXPECT_EQ(compile(g, {.parameters = weights}).path(), dense.path());
}

TEST_F(Compile, ChecksParametersFirst) {
  Graph g;
  g.parameter("unused", f32, {1});
  g.output("y", g.parameter("w", f32, {2, 2}, {"model.py", 8}) + 1);
  auto describe = [&](const std::string &path) -> std::string {
    try {
      // Were anything compiled, this flag would be the error.
      compile(g, {.parameters = path, .flags = {"--no-such-flag"}},
              {"model.py", 20});
    } catch (const FileError &error) {
      return error.what();
    }
    return "";
  };
  std::vector<float> four(4);
  EXPECT_TRUE(
      describe(writeWeight("v", "[2,2]", four)).starts_with("model.py:8"));
  EXPECT_EQ(countOf(describe(writeWeight("w", "[4]", four)), "f32[4]"), 1);
  EXPECT_TRUE(
      describe(writeWeight("w", "[2,2]", four, 1)).starts_with("model.py:20"));
  g.output("z", g.parameter("x", i32, {2, 2}));
  EXPECT_EQ(countOf(describe(writeWeight("w", "[2,2]", four)), "'x'"), 1);
}

TEST_F(Compile, EnforcesWhatUnusedOpsRequired) {
  Graph g;
  Tensor x = g.input("x", f32, {g.dim("n")}),
         y = g.input("y", f32, {g.dim("m")});
  x + y;
  g.output("z", concat({x, y}) * 2);
  Executable twice = compile(g);
  Array two(std::vector<float>{1, 2}), one(std::vector<float>{3});
  EXPECT_EQ(twice(one, one)[0].toVector<float>(), (std::vector<float>{6, 6}));
  EXPECT_THROW(twice(two, one), ShapeError);
}
