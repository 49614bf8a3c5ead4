#include "core/base/files.h"
#include "tests/fuzz/targets.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QDirIterator>
#include <QFileInfo>
#include <QTest>

using namespace quotalab;

/// Inputs that once showed a fault, in a folder for each target. Some faults show only under the
/// sanitizers.
class FoundInputsTest : public QObject {
    Q_OBJECT
private slots:
    void isHandled_data() {
        QTest::addColumn<QFileInfo>("file");
        for (QDirIterator files(test::dataPath("fuzz").c_str(), QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            const QFileInfo file = files.nextFileInfo();
            QTest::addRow("%s/%s", qPrintable(file.dir().dirName()), qPrintable(file.fileName())) << file;
        }
    }

    void isHandled() {
        QFETCH(const QFileInfo, file);
        const test::FuzzTarget target = test::fuzzTargets().at(file.dir().dirName().toStdString());
        QVERIFY_THROWS_NO_EXCEPTION(target(readFile(file.filePath().toStdString(), 1 << 20).value.value()));
    }
};

QUOTALAB_SUITE(FoundInputsTest)
#include "found_inputs_test.moc"
