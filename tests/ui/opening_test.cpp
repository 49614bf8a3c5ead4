#include "core/base/files.h"
#include "core/scenario/scenario_file.h"
#include "tests/support/gzipped.h"
#include "tests/support/suite.h"
#include "tests/ui/desk.h"
#include "ui/window/file_actions.h"

#include <QUrl>

#include <sys/stat.h>

using namespace quotalab;
using namespace quotalab::test;

class OpeningTest : public QObject {
    Q_OBJECT

    static std::string titled(Scenario scenario, const std::string& title) {
        scenario.title = title;
        return scenarioJson(scenario);
    }

private slots:
    void waitsForAPipeInTheBackground() {
        Desk desk;
        const std::string pipe = desk.path("pipe");
        QCOMPARE(mkfifo(pipe.c_str(), S_IRWXU), 0);
        desk.window.files().open({pipe});
        QVERIFY(desk.workspace.loader().jobs().isBusy());
        QVERIFY(writeFile(pipe, titled(desk.scenario(), "Piped")).empty());
        QTRY_COMPARE(desk.scenario().title, "Piped");
        QCOMPARE(desk.workspace.document().origin().fileName, "");
    }

    void neverSavesPlainTextOverGzip() {
        Desk desk;
        const std::string packed = gzipped(titled(desk.scenario(), "Packed"));
        writeFile(desk.path("pool.gz"), packed);
        desk.window.files().open({desk.path("pool.gz")});
        QTRY_COMPARE(desk.scenario().title, "Packed");
        desk.willChoose("new.json");
        desk.press("Save");
        QCOMPARE(loadScenario(desk.path("new.json")).value.value().title, "Packed");
        QVERIFY(InputFile(desk.path("pool.gz")).isPacked());
    }

    void takesADroppedNameThatIsNotUtf8() {
        Desk desk;
        writeFile(desk.path("caf") + "\xE9 50%", "GROUP_NAMES = a\nGROUP_QUOTA_a = 5\n");
        QMimeData data;
        data.setData("text/uri-list", QUrl::fromLocalFile(desk.folder.filePath("caf")).toEncoded() + "%E9%2050%25\r\n");
        drop(desk.window, {5, 5}, data, Qt::CopyAction);
        QTRY_COMPARE(desk.cores("a"), "5");
    }
};

QUOTALAB_SUITE(OpeningTest)
#include "opening_test.moc"
