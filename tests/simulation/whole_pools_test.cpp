#include "core/scenario/scenario_file.h"
#include "core/simulation/simulate.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

#include <numeric>

using namespace quotalab;

/// Each scenario comes with runs of a whole real pool. Such a pool never repeats itself, so means are compared.
class WholePoolsTest : public QObject {
    Q_OBJECT

    static QJsonObject recordingAt(const QString& path) {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object() : QJsonObject();
    }

    /// Returns the most that any submitter's cores are off, in the mean over half hours, from the mean of the runs.
    static double coresOff(const Result& result, const QJsonArray& runs) {
        constexpr std::size_t window = 30;
        double worst = 0;
        for (const SubmitterResult& submitter : result.submitters) {
            Series off((submitter.meanUsage.size() + window - 1) / window);
            for (const QJsonValue run : runs) {
                const QJsonArray real = run["submitters"][submitter.name.c_str()]["usage"].toArray();
                for (std::size_t minute = 0; minute < submitter.meanUsage.size(); ++minute) {
                    off[minute / window] +=
                        real.at(static_cast<qsizetype>(minute)).toDouble() - submitter.meanUsage[minute];
                }
            }
            const double sum = std::transform_reduce(off.begin(), off.end(), 0.0, std::plus(),
                                                     [](double each) { return std::abs(each); });
            worst = std::max(worst, sum / static_cast<double>(submitter.meanUsage.size() * runs.size()));
        }
        return worst;
    }

    static void compareCounts(const Result& result, const QJsonArray& runs, double tolerance, const char* key,
                              Series SubmitterResult::* series) {
        Series real;
        for (const QJsonValue run : runs) {
            real.push_back(0);
            for (const QJsonValue submitter : run["submitters"].toObject()) {
                real.back() += submitter[key].toDouble();
            }
        }
        double ours = 0;
        for (const SubmitterResult& submitter : result.submitters) {
            ours += std::reduce((submitter.*series).begin(), (submitter.*series).end());
        }
        const double slack =
            std::max(8.0, 4 * tolerance * std::reduce(real.begin(), real.end()) / static_cast<double>(runs.size()));
        QVERIFY2(std::ranges::min(real) - slack <= ours && ours <= std::ranges::max(real) + slack,
                 qPrintable(QString("%1 %2").arg(ours).arg(key)));
    }

private slots:
    void reproduces_data() {
        QTest::addColumn<QString>("path");
        const auto files = QDir(test::dataPath("pools").c_str()).entryInfoList({"*.scenario.json"});
        QCOMPARE(files.size(), 25);
        for (const QFileInfo& file : files) {
            QTest::newRow(qPrintable(file.fileName().remove(".scenario.json"))) << file.filePath();
        }
    }

    void reproduces() {
        QFETCH(const QString, path);
        const Scenario scenario = loadScenario(path.toStdString()).value.value();
        const Result result = simulate(scenario).value.value();
        const QJsonObject recording = recordingAt(QString(path).replace(".scenario.", ".expected."));
        const double tolerance = recording["tolerance"].toDouble();
        double cores = 0;
        for (const MachineClass& machines : scenario.machines) {
            cores += static_cast<double>(machines.count * machines.cpus);
        }
        QJsonArray runs = recording["runs"].toArray();
        QVERIFY(!runs.isEmpty());
        const QString name = QTest::currentDataTag();
        for (const QFileInfo& further : QFileInfo(path).dir().entryInfoList({name + ".run-*.json"})) {
            runs.append(recordingAt(further.filePath()));
        }
        compareCounts(result, runs, tolerance, "finished", &SubmitterResult::finished);
        compareCounts(result, runs, tolerance, "evicted", &SubmitterResult::evicted);
        const double error = coresOff(result, runs) / cores;
        for (const char* missed : {"consumption-policy", "pslot-mixed-sizes"}) {
            QEXPECT_FAIL(missed, "Here the second in which jobs end decides. See docs/fidelity.md.", Continue);
        }
        QVERIFY2(error <= tolerance, qPrintable(QString("%1 of the pool").arg(error)));
    }
};

QUOTALAB_SUITE(WholePoolsTest)
#include "whole_pools_test.moc"
