#include "tests/support/suite.h"

#include <QTemporaryDir>

#ifdef QT_WIDGETS_LIB
#include <QApplication>
using Application = QApplication;
#else
#include <QCoreApplication>
using Application = QCoreApplication;
#endif

int main(int argc, char** argv) {
    // No test may see or touch the user's own preferences and unsaved work.
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.filePath("config").toLocal8Bit());
    qputenv("XDG_DATA_HOME", home.filePath("data").toLocal8Bit());
    const Application application(argc, argv);
    return quotalab::test::runSuite(Application::arguments());
}
