//===- Folder.h - A temporary folder for a test -----------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_TESTS_UNIT_IREE_FOLDER_H
#define SHAPEWRIGHT_TESTS_UNIT_IREE_FOLDER_H

#include "shapewright/runtime/Error.h"

#include <filesystem>
#include <fstream>
#include <gtest/gtest.h>

namespace shapewright {

class FolderTest : public testing::Test {
protected:
  void SetUp() override {
    folder = testing::TempDir() + "shapewright-test-XXXXXX";
    ASSERT_TRUE(::mkdtemp(folder.data()));
  }
  void TearDown() override { std::filesystem::remove_all(folder); }

  std::string write(const std::string &name, const std::string &bytes) {
    std::ofstream(folder + "/" + name, std::ios::binary) << bytes;
    return folder + "/" + name;
  }

  std::string folder;
};

/// Whether `action` throws a `Kind` whose message has `fragment` in it.
template <typename Kind>
testing::AssertionResult throwsWith(const std::string &fragment, auto action) {
  try {
    action();
  } catch (const Kind &error) {
    if (error.message().find(fragment) != std::string::npos)
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << "threw: " << error.what();
  }
  return testing::AssertionFailure() << "did not throw '" << fragment << "'";
}

} // namespace shapewright

#endif // SHAPEWRIGHT_TESTS_UNIT_IREE_FOLDER_H
