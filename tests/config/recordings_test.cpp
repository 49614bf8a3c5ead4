#include "core/base/files.h"
#include "tests/config/helpers.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace quotalab;

/// What a real negotiator 25.7.2 made of each file.
class ConfigRecordingsTest : public QObject {
    Q_OBJECT
private slots:
    void agreesWithTheNegotiator_data() {
        QTest::addColumn<QString>("stem");
        const QFileInfoList files = QDir(test::dataPath("config").c_str()).entryInfoList({"*.conf"});
        QCOMPARE(files.size(), 41);
        for (const QFileInfo& file : files) {
            QTest::newRow(qPrintable(file.baseName())) << file.dir().filePath(file.baseName());
        }
    }

    void agreesWithTheNegotiator() {
        QFETCH(QString, stem);
        const auto recorded = readFile(stem.toStdString() + ".expected.json", 1 << 20).value.value();
        const QJsonObject expected = QJsonDocument::fromJson(recorded.c_str()).object();
        const SettingsReading reading = readSettings(loadConfig({stem.toStdString() + ".conf"}).value.value());
        QCOMPARE(!hasErrors(reading.problems), expected["starts"].toBool());
        for (const Problem& problem : reading.problems) {
            QVERIFY(problem.where.line > 0 && problem.where.file.ends_with(".conf"));
        }
        if (hasErrors(reading.problems)) {
            return;
        }
        QJsonArray groups;
        for (const GroupSettings& group : reading.settings.negotiator.groups) {
            groups.append(QJsonObject{{"name", group.name.c_str()},
                                      {"quota_kind", group.quotaKind == QuotaKind::Static ? "static" : "dynamic"},
                                      {"quota", QString::number(group.quota, 'g', 6).toDouble()}, // as it logs them
                                      {"accept_surplus", group.acceptSurplus},
                                      {"autoregroup", group.autoregroup}});
        }
        QCOMPARE(groups, expected["groups"].toArray());
    }
};

QUOTALAB_SUITE(ConfigRecordingsTest)
#include "recordings_test.moc"
