//===- WeightsTest.cpp - Reading safetensors files ------------------------===//

#include "shapewright/runtime/Weights.h"

#include "Folder.h"

using namespace shapewright;

using Safetensors = FolderTest;

static std::string pack(const std::string &header,
                        const std::string &data = "") {
  uint64_t size = header.size();
  return std::string(reinterpret_cast<const char *>(&size), 8) + header + data;
}

static std::string sample() {
  return pack(R"({"__metadata__": {"note": "[[[\"{"},
    "model.dense.bias": {"dtype": "U8", "shape": [1, 3], "data_offsets": [1, 4]},
    "odd": {"dtype": "F8_E4M3", "shape": [], "data_offsets": [0, 1]}})",
              "\7\1\2\3");
}

TEST_F(Safetensors, ListsAndLoadsTensors) {
  Weights weights(write("w.safetensors", sample()));
  EXPECT_EQ(weights.keys(),
            (std::vector<std::string>{"model.dense.bias", "odd"}));
  EXPECT_FALSE(weights.contains("__metadata__"));
  EXPECT_EQ(weights.dtype("model.dense.bias"), u8);
  EXPECT_EQ(weights.shape("model.dense.bias"), (Sizes{1, 3}));
  EXPECT_EQ(weights.load("model.dense.bias").toVector<uint8_t>(),
            (std::vector<uint8_t>{1, 2, 3}));
}

TEST_F(Safetensors, ChecksKeysTypesAndShapes) {
  Weights weights(write("w.safetensors", sample()));
  auto refuses = [&](const std::string &key, DType type, const Sizes &shape,
                     const std::string &fragment) {
    return throwsWith<FileError>(fragment,
                                 [&] { weights.check(key, type, shape); });
  };
  EXPECT_NO_THROW(weights.check("model.dense.bias", u8, {1, 3}));
  EXPECT_TRUE(refuses("model.dense.bias", i8, {1, 3},
                      "is u8[1, 3], but the program needs i8[1, 3]"));
  EXPECT_TRUE(refuses("model.dense.bias", u8, {3}, "needs u8[3]"));
  EXPECT_TRUE(
      refuses("model.dense.bais", u8, {}, "nearest is 'model.dense.bias'"));
  EXPECT_TRUE(refuses("dense.bias", u8, {}, "nearest is 'model.dense.bias'"));
  EXPECT_TRUE(refuses("odd", u8, {}, "unsupported type F8_E4M3"));
}

TEST_F(Safetensors, JoinsTheFilesOfAFolder) {
  EXPECT_TRUE(throwsWith<FileError>("no .safetensors",
                                    [&] { return Weights(folder); }));
  write("a.safetensors", sample());
  write("b.safetensors",
        pack(R"({"x": {"dtype": "BOOL", "shape": [], "data_offsets": [0, 1]}})",
             "\2"));
  write("config.json", "{}");
  EXPECT_EQ(Weights(folder).keys().size(), 3U);
  EXPECT_EQ(Weights(folder).load("x").astype(i32).item<int>(), 1);
  write("c.safetensors", sample());
  EXPECT_TRUE(
      throwsWith<FileError>("is also in", [&] { return Weights(folder); }));
}

TEST_F(Safetensors, ExplainsBadFiles) {
  auto entry = [](const std::string &shape, const std::string &offsets) {
    return pack(R"({"x": {"dtype": "I16", "shape": )" + shape +
                    R"(, "data_offsets": )" + offsets + "}}",
                "abcd");
  };
  const std::pair<std::string, std::string> cases[] = {
      {"", "too short"},
      {"PK\3\4 and so on", "not a safetensors file"},
      {"version https://git-lfs.github.com/spec/v1", "LFS"},
      {pack("{,}"), "not JSON"},
      {pack("{\"x\":" + std::string(1000000, '[')), "nested too deeply"},
      {pack(R"({"x": 1})"), "entry for 'x'"},
      {entry("[2]", "[4, 0]"), "ascending"},
      {entry("[3]", "[0, 4]"), "not the size of i16[3]"},
      {entry("[-1, -2]", "[0, 4]"), "needs a dtype, a shape"},
      {entry("[4294967296, 4294967296]", "[0, 0]"), "not the size"},
      {entry("[3]", "[0, 6]"), "truncated"},
      {entry("[1]", "[0, 2]"), "belongs to no tensor"},
      {entry("[1]", "[2, 4]"), "belongs to no tensor"},
      {entry("[2]", R"([0, 4]}, "y": {"dtype": "U8", "shape": [],
                                      "data_offsets": [3, 4])"),
       "belongs to more than one tensor"},
      {entry("[3]", "[0, 9223372036854775807]"), "truncated"},
  };
  for (const auto &[bytes, fragment] : cases)
    EXPECT_TRUE(throwsWith<FileError>(
        fragment, [&] { return Weights(write("w.safetensors", bytes)); }));
}

TEST_F(Safetensors, RefusesEveryTruncation) {
  std::string whole = sample();
  for (size_t size = 0; size < whole.size(); ++size)
    EXPECT_THROW(Weights(write("w.safetensors", whole.substr(0, size))),
                 FileError);
}
