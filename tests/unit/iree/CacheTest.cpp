//===- CacheTest.cpp - The cache of compiled modules ----------------------===//

#include "iree/Cache.h"

#include "Folder.h"

#include <thread>

using namespace shapewright;
namespace fs = std::filesystem;

namespace {
class Cache : public FolderTest {
protected:
  void SetUp() override {
    FolderTest::SetUp();
    ::setenv("SHAPEWRIGHT_CACHE", folder.c_str(), /*replace=*/1);
  }

  /// The entry's contents, or the failure's message.
  static std::string get(llvm::ArrayRef<llvm::StringRef> key,
                         const std::string &contents, bool fails = false) {
    auto path = runtime::getOrProduce(key, [&](llvm::StringRef file) {
      std::ofstream(file.str()) << contents;
      return fails ? llvm::createStringError("failed") : llvm::Error::success();
    });
    if (!path)
      return toString(path.takeError());
    std::string text;
    std::ifstream(*path) >> text;
    return text;
  }

  size_t countEntries() const {
    return std::ranges::count_if(
        fs::directory_iterator(folder), [](auto &file) {
          return file.path().filename() != "llvmcache.timestamp";
        });
  }
};
} // namespace

TEST_F(Cache, ProducesEachKeyOnce) {
  EXPECT_EQ(get({"ab", "c"}, "first"), "first");
  EXPECT_EQ(get({"ab", "c"}, "second"), "first");
  EXPECT_EQ(get({"a", "bc"}, "third"), "third");
}

TEST_F(Cache, KeepsNothingOfAFailure) {
  EXPECT_EQ(get({"key"}, "half", /*fails=*/true), "failed");
  EXPECT_EQ(countEntries(), 0U);
  EXPECT_EQ(get({"key"}, "whole"), "whole");
}

TEST_F(Cache, ReplacesAnEntryThatOthersCanWrite) {
  get({"key"}, "planted");
  for (const auto &file : fs::directory_iterator(folder))
    fs::permissions(file, fs::perms::others_write, fs::perm_options::add);
  EXPECT_EQ(get({"key"}, "fresh"), "fresh");
}

TEST_F(Cache, GivesRacingCallersAWholeEntry) {
  std::string contents(1 << 20, 'x');
  {
    std::vector<std::jthread> threads(8);
    for (std::jthread &thread : threads)
      thread = std::jthread(
          [&] { EXPECT_TRUE(get({"key"}, contents) == contents); });
  }
  EXPECT_EQ(countEntries(), 1U);
}

TEST_F(Cache, RefusesAFolderThatOthersCanWrite) {
  get({"key"}, "planted");
  fs::permissions(folder, fs::perms::group_write, fs::perm_options::add);
  EXPECT_NE(get({"key"}, "x").find("other users can write"), std::string::npos);
}
