#include "core/base/diff.h"
#include "core/base/files.h"
#include "core/config/export.h"
#include "core/config/group_edit.h"
#include "tests/config/helpers.h"
#include "tests/support/random_edits.h"

#include <QFile>
#include <QTemporaryDir>
#include <QTest>

#include <map>

using namespace quotalab;

class ExportTest : public QObject {
    Q_OBJECT

    static Config importedAs(const QString& lines) {
        const std::string text = test::configOf(lines).text;
        return {.text = text, .name = "/etc/condor/site.conf", .importedText = text};
    }

private slots:
    void oneFileKeepsAllButTheEdits() {
        Config config = importedAs("# ours|N = 4|GROUP_NAMES=a|GROUP_QUOTA_a = 2|MAIL = x|");
        QCOMPARE(exportConfig(config).value.value().diff, "");
        config = withKnob(withGroupQuotas(config, {{"a", QuotaKind::Static, 3}}), "CLAIM_WORKLIFE", "0");
        const Export exported = exportConfig(config).value.value();
        QCOMPARE(exported.fileName, "site.conf");
        QCOMPARE(exported.diff,
                 "@@ -1,5 +1,7 @@\n # ours\n N = 4\n GROUP_NAMES=a\n-GROUP_QUOTA_a = 2\n+GROUP_QUOTA_a = 3\n MAIL = x\n"
                 "+# Belongs on the execute machines: the negotiator does not act on it.\n+CLAIM_WORKLIFE = 0\n");
    }

    void errorsBlockIt() { QVERIFY(!exportConfig({"GROUP_AUTOREGROUP = yes"}).value); }

    void aNewDesignIsTidy() {
        const Config config = test::configOf(
            "GROUP_QUOTA_DYNAMIC_b.x = 0.25|PRIORITY_HALFLIFE = 60|GROUP_NAMES = b b.x|GROUP_QUOTA_b = 8");
        QCOMPARE(
            exportConfig(config).value.value().text,
            test::configOf("# Group quotas and negotiation settings, exported by Quotalab.||"
                           "# The accounting groups. A dot separates a child from its parent.|GROUP_NAMES = b b.x||"
                           "# b: a fixed 8|GROUP_QUOTA_b = 8||# b.x: 25 % of b|GROUP_QUOTA_DYNAMIC_b.x = 0.25||"
                           "# Seconds in which past usage loses half its effect on priority.|PRIORITY_HALFLIFE = 60|")
                .text);
    }

    void anOverrideUnsetsWhatWentAndPinsNothing_data() {
        QTest::addColumn<QString>("file");
        QTest::newRow("dump") << "pool/config-dump.txt";
        QTest::newRow("summary") << "pool/config-summary.txt";
    }

    void anOverrideUnsetsWhatWentAndPinsNothing() {
        QFETCH(const QString, file);
        Config config = loadConfig({test::dataPath(file.toStdString())}).value.value();
        QVERIFY(config.earlierFiles.at(0).text.find("METHODS = FS") == std::string::npos);
        config = withoutKnob(withGroupRemoved(config, "group_physics"), "NEGOTIATOR_INTERVAL");
        QStringList assignments =
            QString::fromStdString(exportConfig(config).value.value().text).split('\n', Qt::SkipEmptyParts);
        assignments.removeIf([](const QString& line) { return line.startsWith('#'); });
        QCOMPARE(assignments,
                 (QStringList{"GROUP_NAMES = group_chem", "GROUP_QUOTA_DYNAMIC_group_chem = 0.3",
                              "GROUP_PRIO_FACTOR_group_chem = 500", "GROUP_QUOTA_DYNAMIC_group_physics =",
                              "GROUP_QUOTA_DYNAMIC_group_physics.astro =", "GROUP_QUOTA_DYNAMIC_group_physics.hep =",
                              "NEGOTIATOR_INTERVAL =", "NEGOTIATOR_CYCLE_DELAY = 14"}));
    }

    void aFolderIsReadInHTCondorsOrder() {
        const QTemporaryDir folder;
        for (const auto& [name, quota] :
             std::map<QString, int>{{"10-a", 1}, {"9-b", 2}, {"Z", 3}, {"b", 4}, {"c~", 5}, {"d.rpmnew", 6}}) {
            writeFile(folder.filePath(name).toStdString(),
                      "GROUP_NAMES = a\nGROUP_QUOTA_a = $(GROUP_QUOTA_a)" + std::to_string(quota));
        }
        const Config config = loadConfig({folder.path().toStdString()}).value.value();
        QCOMPARE(readSettings(config).settings.negotiator.groups.at(0).quota, 1234.0);
        QCOMPARE(exportConfig(config).value.value().fileName, "zz-quotalab.conf");
    }

    void aLocalNameSelectsItsLinesAndItsEdits() {
        Config config{.text = "",
                      .earlierFiles = {{"a", "GROUP_NAMES = a\nGROUP_QUOTA_a = 1\nGPU.GROUP_QUOTA_a = 2\n"}}};
        QCOMPARE(readSettings(config).settings.negotiator.groups.at(0).quota, 1.0);
        config.localName = "gpu";
        QCOMPARE(readSettings(config).settings.negotiator.groups.at(0).quota, 2.0);
        const Export exported = exportConfig(withGroupQuotas(config, {{"a", QuotaKind::Static, 7}})).value.value();
        QVERIFY(exported.text.find("\nGPU.GROUP_QUOTA_a = 7\n") != std::string::npos);
    }

    void anOverrideKeepsTheLinesOfOtherDaemons() {
        Config config = test::configOf(
            "B.GROUP_QUOTA_a = 5|ap1.MAX_JOBS_RUNNING = 12|DEFRAG.DEFRAG_INTERVAL = 60|A.GROUP_QUOTA_a = 3");
        config.earlierFiles = {{"site", "GROUP_NAMES = a\nGROUP_QUOTA_a = 1\n"}};
        config.negotiators = {"A", "B"};
        const QString text =
            QString::fromStdString(exportConfig(withKnob(config, "DEFRAG_INTERVAL", "90")).value.value().text);
        for (const char* line : {"\nB.GROUP_QUOTA_a = 5\n", "\nap1.MAX_JOBS_RUNNING = 12\n",
                                 "\nDEFRAG.DEFRAG_INTERVAL = 90\n", "\nA.GROUP_QUOTA_a = 3\n"}) {
            QVERIFY2(text.count(line) == 1, qPrintable(line + text));
        }
    }

    void distantChangesAreHunksOfTheirOwn() {
        QCOMPARE(unifiedDiff("a\n1\n2\n3\n4\n5\n6\n7\nb\n", "1\n2\n3\n4\n5\n6\n7\nc\n"),
                 "@@ -1,4 +1,3 @@\n-a\n 1\n 2\n 3\n@@ -6,4 +5,4 @@\n 5\n 6\n 7\n-b\n+c\n");
    }

    void exportThenImportIsTheIdentity() {
        const QTemporaryDir folder;
        std::uint64_t seed = 0;
        for (std::vector<std::string> paths : test::startingPoints()) {
            test::RandomEditor editor(loadConfig(paths).value.value(), ++seed);
            // One file is replaced by its export, and finds its includes beside it. Several are followed by theirs.
            paths.resize(editor.config.earlierFiles.size());
            paths.push_back(folder.filePath("export.conf").toStdString());
            QFile::copy(test::dataPath("config/include.part").c_str(), folder.filePath("include.part"));
            for (int step = 0; step < 25; ++step) {
                const std::string before = editor.config.text;
                editor.edit();
                QVERIFY2(readSettings(editor.config).settings.negotiator.groups == editor.settings.negotiator.groups,
                         unifiedDiff(before, editor.config.text).c_str());
                const std::string text = exportConfig(editor.config).value.value().text;
                QFile file(paths.back().c_str());
                QVERIFY(file.open(QIODevice::WriteOnly) && file.write(text.c_str()) >= 0 && file.flush());
                QVERIFY2(readSettings(loadConfig(paths).value.value()).settings.negotiator.groups ==
                             editor.settings.negotiator.groups,
                         text.c_str());
            }
        }
        QVERIFY(seed > 30);
    }
};

QUOTALAB_SUITE(ExportTest)
#include "export_test.moc"
