#include "core/scenario/scenario_file.h"
#include "core/simulation/result_json.h"
#include "core/simulation/simulate.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace quotalab;

/// Each scenario comes with what a real condor_negotiator of its HTCondor version did with it.
class RecordingsTest : public QObject {
    Q_OBJECT

    /// The negotiator reports six digits.
    static bool agree(double recorded, double simulated) {
        return std::abs(recorded - simulated) <=
               std::max(1e-5, 1e-5 * std::max(std::abs(recorded), std::abs(simulated)));
    }

    static QString firstDifference(const QJsonValue& recorded, const QJsonValue& simulated, const QString& path) {
        if (recorded.isObject()) {
            const QJsonObject members = recorded.toObject();
            for (const QString& key : members.keys()) {
                if (QString found = firstDifference(members[key], simulated[key], path + ' ' + key); !found.isEmpty()) {
                    return found;
                }
            }
            return {};
        }
        if (!recorded.isArray()) {
            return recorded == simulated ? QString() : path + " differs";
        }
        const QJsonArray wanted = recorded.toArray();
        const QJsonArray got = simulated.toArray();
        if (wanted.size() != got.size()) {
            return QString("%1 has %2 entries, not %3").arg(path).arg(got.size()).arg(wanted.size());
        }
        for (qsizetype cycle = 0; cycle < wanted.size(); ++cycle) {
            if (!agree(wanted[cycle].toDouble(), got[cycle].toDouble())) {
                return QString("%1 in cycle %2 is %3, not %4")
                    .arg(path)
                    .arg(cycle)
                    .arg(got[cycle].toDouble())
                    .arg(wanted[cycle].toDouble());
            }
        }
        return {};
    }

private slots:
    void reproduces_data() {
        QTest::addColumn<QString>("path");
        const auto files = QDir(test::dataPath("negotiator").c_str()).entryInfoList({"*.scenario.json"});
        QCOMPARE(files.size(), 172);
        for (const QFileInfo& file : files) {
            QTest::newRow(qPrintable(file.fileName().remove(".scenario.json"))) << file.filePath();
        }
    }

    void reproduces() {
        QFETCH(QString, path);
        const Outcome<Scenario> scenario = loadScenario(path.toStdString());
        QVERIFY(scenario.value);
        const Outcome<Result> result = simulate(*scenario.value);
        QVERIFY(result.value);
        QByteArray json;
        writeResultJson(*result.value, [&](std::string_view piece) { json.append(piece); });

        QFile recording(path.replace(".scenario.", ".expected."));
        QVERIFY(recording.open(QIODevice::ReadOnly));
        const QJsonObject recorded = QJsonDocument::fromJson(recording.readAll()).object();
        QVERIFY(recorded.contains("submitters"));
        QCOMPARE(firstDifference(recorded, QJsonDocument::fromJson(json).object(), "result"), QString());
    }
};

QUOTALAB_SUITE(RecordingsTest)
#include "recordings_test.moc"
