//===- ArrayTest.cpp - Arrays and .npy files ------------------------------===//
//
// Files that NumPy itself wrote are tested in tests/e2e/test_run.py.
//
//===----------------------------------------------------------------------===//

#include "shapewright/runtime/Array.h"

#include "Folder.h"

#include <cmath>
#include <complex>

using namespace shapewright;
using std::vector;

TEST(Array, TakesItsTypeFromItsValues) {
  EXPECT_EQ(Array(vector<uint16_t>{1}).dtype(), u16);
  EXPECT_EQ(Array::scalar(int64_t{1}).dtype(), i64);
  EXPECT_EQ(Array::scalar(0.5).shape(), Sizes());
  EXPECT_EQ(Array::scalar(std::complex<float>(1, 2)).dtype(), complex64);
  EXPECT_EQ(Array(vector{true, false}).toVector<bool>(), (vector{true, false}));
}

TEST(Array, SharesElementsBetweenCopies) {
  Array array(vector{1, 2, 3, 4, 5, 6}, {2, 3});
  EXPECT_EQ(array.reshape({3, 2}).data<int>().data(), array.data<int>().data());
}

TEST(Array, RefusesWrongSizesAndTypes) {
  Array array = Array::zeros(f32, {2, 3});
  EXPECT_THROW(Array(vector{1, 2, 3}, {2, 2}), ShapeError);
  EXPECT_THROW(array.reshape({4}), ShapeError);
  EXPECT_THROW(array.item<float>(), ShapeError);
  EXPECT_THROW(array.astype(complex64), ShapeError);
  EXPECT_THROW(Array::zeros(f32, {-2, -3}), ShapeError);
  EXPECT_THROW(Array::zeros(f32, {1LL << 40, 1LL << 40}), ShapeError);
}

TEST(Array, BlamesTheCallersLine) {
  try {
    Array::zeros(f32, {2}).data<int>();
    FAIL();
  } catch (const Error &error) {
    EXPECT_EQ(error.line(), __LINE__ - 3U);
    EXPECT_EQ(error.file(), __FILE__);
    EXPECT_EQ(error.message(),
              "cannot read f32[2] as i32; convert it with astype");
  }
}

TEST(Array, ConvertsElements) {
  // 257 and 259 lie halfway between neighbours in bf16.
  EXPECT_EQ(
      Array(vector{257, 259, -3}).astype(bf16).astype(f32).toVector<float>(),
      (vector<float>{256, 260, -3}));
  EXPECT_EQ(
      Array(vector<double>{-1.9, 300, -300, NAN}).astype(i8).toVector<int8_t>(),
      (vector<int8_t>{-1, 127, -128, 0}));
  EXPECT_EQ(Array(vector{-1, 256}).astype(u8).toVector<uint8_t>(),
            (vector<uint8_t>{255, 0}));
  EXPECT_EQ(Array(vector{256, 0}).astype(boolean).toVector<bool>(),
            (vector{true, false}));
  EXPECT_EQ(Array::scalar(UINT64_MAX).astype(f64).item<double>(), 0x1p64);
  EXPECT_EQ(Array::scalar(1e5F).astype(f16).astype(f32).item<float>(),
            INFINITY);
}

using Npy = FolderTest;

static std::string npy(const std::string &header,
                       const std::string &data = "") {
  return std::string("\x93NUMPY\1\0", 8) +
         static_cast<char>(header.size() % 256) +
         static_cast<char>(header.size() / 256) + header + data;
}

TEST_F(Npy, LoadsWhatItSaved) {
  for (DType type : {boolean, i8, u64, f16, bf16, f64}) {
    for (const Array &source : {Array(vector{0, 1, 2, 3, 4, 5}, {3, 2}),
                                Array::scalar(7), Array::zeros(i32, {2, 0})}) {
      Array saved = source.astype(type);
      saved.save(folder + "/a.npy");
      Array loaded = Array::load(folder + "/a.npy");
      EXPECT_EQ(loaded.dtype(), type);
      EXPECT_EQ(loaded.shape(), saved.shape());
      EXPECT_TRUE(std::ranges::equal(loaded.bytes(), saved.bytes()));
    }
  }
}

TEST_F(Npy, ReadsHeadersOfOtherWriters) {
  Array array = Array::load(write(
      "a.npy", npy(R"({"shape":(2L,3L),"fortran_order":True,"descr":"u1"})",
                   "\1\4\2\5\3\6")));
  EXPECT_EQ(array.shape(), (Sizes{2, 3}));
  EXPECT_EQ(array.toVector<uint8_t>(), (vector<uint8_t>{1, 2, 3, 4, 5, 6}));
}

TEST_F(Npy, ExplainsBadFiles) {
  auto with = [](const std::string &type, const std::string &shape) {
    return npy("{'descr': " + type +
               ", 'fortran_order': False, 'shape': " + shape + "}");
  };
  const std::pair<std::string, std::string> cases[] = {
      {"", "is empty"},
      {"1,2,3", "not a .npy file"},
      {"PK\3\4", ".npz"},
      {"\x93NUMPY\7....!", "version 7"},
      {npy("{'descr': '<f4'}"), "a key 'fortran_order'"},
      {npy("{'descr': '<f4', 'descr': '<f4'}"), "once each"},
      {with("'|O'", "()"), "type '|O'"},
      {with("[('a', '<f4')]", "()"), "records"},
      {with("'<f4'", "(-1,)"), "sizes from 0"},
      {with("'<f4'", "(99999999999999999999,)"), "sizes from 0"},
      {with("'<f4'", "(4294967296, 4294967296)"), "too large"},
      {with("'<f4'", "(1000000000000,)"), "takes 4000000000000 bytes, but 0"},
  };
  for (const auto &[bytes, fragment] : cases)
    EXPECT_TRUE(throwsWith<FileError>(
        fragment, [&] { Array::load(write("a.npy", bytes)); }));
  EXPECT_THROW(Array::load(folder + "/absent.npy"), FileError);
  EXPECT_THROW(Array::scalar(1).save(folder + "/absent/a.npy"), FileError);
}

TEST_F(Npy, RefusesEveryTruncation) {
  std::string whole =
      npy("{'descr': '>i2', 'fortran_order': False, 'shape': ()}", "\1\2");
  EXPECT_EQ(Array::load(write("a.npy", whole)).item<int16_t>(), 0x102);
  for (size_t size = 0; size < whole.size(); ++size)
    EXPECT_THROW(Array::load(write("a.npy", whole.substr(0, size))), FileError);
}
