#include "core/base/files.h"
#include "core/config/export.h"
#include "tests/support/random_edits.h"

#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QTest>

#include <algorithm>

using namespace quotalab;

/// HTCondor's own tool reads our exports.
class CondorConfigValTest : public QObject {
    Q_OBJECT

    /// What the negotiator would get for each of the names, evaluated, or "unset".
    static QStringList ask(const QTemporaryDir& folder, std::string config, const QStringList& names) {
        QStringList questions{"-subsystem", "NEGOTIATOR"};
        for (const QString& name : names) {
            const QString question = "ANSWER_" + QString::number(questions.size());
            const QString value = name.contains("QUOTA")   ? "$REAL(%1,%.17g)"
                                  : name.contains("NAMES") ? "$(%1)"
                                                           : "$INT(%1)";
            config += QString("\nif defined %1\n%2 = =" + value + "\nelse\n%2 = =unset\nendif\n")
                          .arg(name, question)
                          .toStdString();
            questions << question;
        }
        writeFile(folder.filePath("condor_config").toStdString(), config);
        QProcess tool;
        tool.setEnvironment({"CONDOR_CONFIG=" + folder.filePath("condor_config")});
        tool.setWorkingDirectory(test::dataPath("config").c_str());
        tool.start(QStandardPaths::findExecutable("condor_config_val"), questions);
        tool.waitForFinished();
        // A value may have several lines, so each starts with a "=".
        return QString(tool.readAllStandardOutput()).remove(QRegularExpression("\\s+(?==|$)")).split('=').mid(1);
    }

private slots:
    void readsTheIntendedValues() {
        if (QStandardPaths::findExecutable("condor_config_val").isEmpty()) {
            QSKIP("condor_config_val is not on PATH");
        }
        const QTemporaryDir folder;
        std::uint64_t seed = 100;
        for (const std::vector<std::string>& paths : test::startingPoints()) {
            test::RandomEditor editor(loadConfig(paths).value.value(), ++seed);
            for (int step = 0; step < 15; ++step) {
                editor.edit();
            }
            std::string deployed;
            for (const ConfigFile& original : editor.config.earlierFiles) {
                deployed += original.text + "\n\n";
            }
            deployed += "LOCAL_CONFIG_DIR =\n" + exportConfig(editor.config).value.value().text + "\n";

            QStringList names{"GROUP_NAMES", "GROUP_ACCEPT_SURPLUS"};
            for (const GroupSettings& group : editor.settings.negotiator.groups) {
                for (const char* stem : {"GROUP_QUOTA_", "GROUP_QUOTA_DYNAMIC_", "GROUP_ACCEPT_SURPLUS_"}) {
                    names << stem + QString::fromStdString(group.name);
                }
            }
            QStringList answers = ask(folder, deployed, names);
            QVERIFY2(answers.size() == names.size(), deployed.c_str());
            const std::string listed = answers.takeFirst().remove("unset").toStdString();
            const std::vector<std::string_view> listedNames = splitAtAny(listed);
            const QString poolSurplus = answers.takeFirst();
            QCOMPARE(listedNames.size(), editor.settings.negotiator.groups.size());
            for (const GroupSettings& group : editor.settings.negotiator.groups) {
                const QString fixed = answers.takeFirst();
                const QString fraction = answers.takeFirst();
                const QString surplus = answers.takeFirst();
                QCOMPARE(std::ranges::count(listedNames, group.name), 1);
                QCOMPARE(fixed != "unset", group.quotaKind == QuotaKind::Static);
                QCOMPARE((fixed != "unset" ? fixed : fraction).toDouble(), group.quota);
                QCOMPARE((surplus != "unset" ? surplus : poolSurplus) == "1", group.acceptSurplus);
            }
        }
    }
};

QUOTALAB_SUITE(CondorConfigValTest)
#include "condor_config_val_test.moc"
