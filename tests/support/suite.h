#pragma once

#include <QObject>
#include <QStringList>

#include <memory>
#include <string>

namespace quotalab::test {

using SuiteFactory = std::unique_ptr<QObject> (*)();

bool registerSuite(const char* sourceFile, SuiteFactory factory);

/// Runs the suite that the first argument names, by its file's name less ".cpp". The rest go to Qt Test.
int runSuite(QStringList arguments);

/// The absolute path of something in the source tree.
std::string sourcePath(const std::string& relative);

/// The absolute path of something in tests/data.
std::string dataPath(const std::string& relative);

} // namespace quotalab::test

/// Stands in for QTEST_MAIN, so that a folder's suites share one program.
#define QUOTALAB_SUITE(Suite)                                                                                          \
    static const bool registered##Suite = quotalab::test::registerSuite(                                               \
        __FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Suite>(); });
