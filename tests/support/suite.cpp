#include "tests/support/suite.h"

#include <QFileInfo>
#include <QMap>
#include <QTest>

#include <iostream>

namespace quotalab::test {
namespace {

QMap<QString, SuiteFactory>& suites() {
    static QMap<QString, SuiteFactory> registered;
    return registered;
}

} // namespace

bool registerSuite(const char* sourceFile, SuiteFactory factory) {
    suites().insert(QFileInfo(sourceFile).baseName(), factory);
    return true;
}

int runSuite(QStringList arguments) {
    if (!suites().contains(arguments.value(1))) {
        std::cerr << "Name one suite of: " << suites().keys().join(' ').toStdString() << '\n';
        return 2;
    }
    const auto suite = suites().value(arguments.takeAt(1))();
    return QTest::qExec(suite.get(), arguments);
}

std::string sourcePath(const std::string& relative) {
    return QUOTALAB_SOURCE_DIR "/" + relative;
}

std::string dataPath(const std::string& relative) {
    return sourcePath("tests/data/" + relative);
}

} // namespace quotalab::test
