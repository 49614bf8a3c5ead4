#include "core/charts/plots/run_charts.h"
#include "core/html/svg_chart.h"
#include "core/report/report.h"
#include "tests/charts/plotted_run.h"

#include <QRegularExpression>
#include <QTest>
#include <QXmlStreamReader>

#include <cmath>
#include <map>

using namespace quotalab;
using namespace quotalab::test;

namespace {

/// Reads a picture as its reader would: by the figures on its axes.
class DrawnPicture {
public:
    explicit DrawnPicture(const std::string& markup) {
        QXmlStreamReader xml(QByteArray::fromStdString(markup));
        while (!xml.atEnd()) {
            if (xml.readNext() != QXmlStreamReader::StartElement) {
                continue;
            }
            const QXmlStreamAttributes attributes = xml.attributes();
            if (xml.name() == u"text") {
                const QString words = xml.readElementText();
                // Of like labels the first counts. A text's middle is a third of the font's size above its baseline.
                m_texts.try_emplace(words, attributes.value("x").toDouble(), attributes.value("y").toDouble() - 4.55);
            } else if (xml.name() == u"polygon") {
                Band band{xml.readElementText(QXmlStreamReader::IncludeChildElements),
                          attributes.value("fill").toString()};
                for (const QString& corner : attributes.value("points").toString().split(' ', Qt::SkipEmptyParts)) {
                    band.corners.emplace_back(corner.section(',', 0, 0).toDouble(), corner.section(',', 1).toDouble());
                }
                m_bands.push_back(band);
            }
        }
        isWellFormed = !xml.hasError();
    }

    /// Returns the label and the colour of the band at a labelled time, and at a value between two labelled ones.
    QString bandAt(const QString& time, double value, const QString& topTick) const {
        const double y = std::lerp(m_texts.at("0").second, m_texts.at(topTick).second, value / topTick.toDouble());
        QStringList found;
        for (const Band& band : m_bands) {
            if (holds(band, m_texts.at(time).first + 1, y)) {
                found.append(band.label + ' ' + band.fill);
            }
        }
        return found.join(" and ");
    }

    bool isWellFormed = false;

private:
    using Place = std::pair<double, double>;

    struct Band {
        QString label;
        QString fill;
        std::vector<Place> corners{};
    };

    /// A point is inside if an odd number of level edges lie above it.
    static bool holds(const Band& band, double x, double y) {
        bool isInside = false;
        for (std::size_t index = 1; index < band.corners.size(); ++index) {
            const auto [from, to] = std::pair(band.corners[index - 1], band.corners[index]);
            isInside ^= (from.first < x) != (to.first < x) && from.second < y;
        }
        return isInside;
    }

    std::map<QString, Place> m_texts;
    std::vector<Band> m_bands;
};

QString pageOf(const ReportSubject& subject) {
    return QString::fromStdString(reportHtml(subject).value());
}

} // namespace

class ReportTest : public QObject {
    Q_OBJECT
private slots:
    void aPlotShowsItsFiguresAgainstItsAxes() {
        const PlottedRun run(example("2-outage"));
        const DrawnPicture picture(html::figureOf(timelineChart(run.subject())));
        QVERIFY(picture.isWellFormed);
        const auto band = [&](const std::string& group) {
            return QString::fromStdString(group + ' ' + run.colours(group).hex());
        };
        // From the bottom, teaching has 30 of the 200 cores, production 80 and analysis 90.
        QCOMPARE(picture.bandAt("00:10", 28, "200"), band("teaching"));
        QCOMPARE(picture.bandAt("00:10", 32, "200"), band("production"));
        QCOMPARE(picture.bandAt("00:10", 198, "200"), band("analysis"));
        // In the outage they have 5, 80 and 15 of 100.
        QCOMPARE(picture.bandAt("00:50", 7, "200"), band("production"));
        QCOMPARE(picture.bandAt("00:50", 87, "200"), band("analysis"));
        QCOMPARE(picture.bandAt("00:50", 102, "200"), "");
    }

    void theFindingsPicturesSayWhatGoesWrong() {
        for (const auto& [name, words] :
             {std::pair("4-cliff", "cms.t3 falls from"), {"6-remainder", "teaching never runs"}}) {
            const PlottedRun run(example(name));
            const QString page = pageOf({run.scenario, run.result, studyRun(run.scenario, run.result).value()});
            QString figure = page.section("<h2>Findings", 1).section("</figure>", 0, 0).section("<figure>", 1);
            // A label may be broken into several lines.
            QVERIFY2(figure.replace(QRegularExpression("(<[^>]*>)+"), " ").contains(words), name);
        }
    }

    void itStartsWithTheVerdictThatItIsGiven() {
        const PlottedRun before(example("2-outage"));
        Scenario scenario = before.scenario;
        scenario.config.text += "GROUP_QUOTA_production = 40\n";
        scenario.promises = {{.kind = PromiseKind::Utilization, .amount = 0.1}};
        const PlottedRun after(scenario);
        // No run would break this promise, so the page can only have it from here.
        Matrix matrix{scenario.promises, {{.name = "handed-over"}}, {{{}}}};
        matrix.cells[0][0].worst.status = PromiseStatus::Broken;
        const PoolSizes sizes{{50, 400}, {std::vector<SizeRange>{{123, 321}}}};
        const QString page = pageOf({scenario, after.result, studyRun(scenario, after.result).value(), &before.scenario,
                                     &before.result, nullptr, &matrix, &sizes, QDate(2031, 3, 4)});
        qsizetype place = 0;
        for (const std::string& part : std::vector<std::string>{
                 "</h1><h2>0 of 1 promise kept", "123 to 321", "handed-over", "What changes",
                 "+GROUP_QUOTA_production = 40", "Who gains and who pays",
                 "<td>production</td><td>77.43</td><td>39.11</td>", "-49.5 %", "Assumptions", "4 March 2031",
                 scenario.config.version.text(), "<h2>Findings", "<h2>Plots", "Promise: "}) {
            place = page.indexOf(QString::fromStdString(part), place);
            QVERIFY2(place >= 0, part.c_str());
        }
    }
};

QUOTALAB_SUITE(ReportTest)
#include "report_test.moc"
