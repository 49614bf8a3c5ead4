#include "core/charts/core_hours.h"
#include "tests/charts/plotted_run.h"

#include <QTest>

#include <cmath>

using namespace quotalab;
using namespace quotalab::test;

namespace {

double contrastOf(Colour one, Colour other) {
    const auto [dark, light] = std::minmax({one.luminance(), other.luminance()});
    return (light + 0.05) / (dark + 0.05);
}

} // namespace

class PaletteTest : public QObject {
    Q_OBJECT
private slots:
    void everyGroupShowsOnBothGroundsAndDiffersFromItsNeighbour() {
        std::vector<GroupSettings> groups;
        for (char top = 'a'; top <= 'u'; ++top) {
            groups.push_back({.name = {top}});
            for (char leaf = '0'; leaf <= '9'; ++leaf) {
                groups.push_back({.name = {top, '.', leaf}});
            }
        }
        const GroupPalette palette{GroupTree(groups)};
        for (std::size_t index = 0; index < groups.size(); ++index) {
            const std::string& name = groups[index].name;
            QVERIFY2(contrastOf(palette(name), {0x1F2226}) > 2.3, name.c_str());
            QVERIFY2(contrastOf(palette(name), {0xFFFFFF}) > 1.55, name.c_str());
            // Relatives differ in lightness, which every kind of colour blindness leaves.
            QVERIFY2(name.size() == 1 || contrastOf(palette(name), palette(groups[index - 1].name)) > 1.2,
                     name.c_str());
        }
    }

    void theCoreHoursAddUpAndHaveTheGroupsColours() {
        Scenario scenario = example("5-draining");
        scenario.config.text += "MAXJOBRETIREMENTTIME = 0\n";
        const PlottedRun run(scenario);
        const CoreHours hours = coreHoursOf(run.result);
        double sum = 0;
        for (const CoreHoursPart& part : hours.parts) {
            sum += part.hours;
            QVERIFY(part.kind != CoreHoursPart::Kind::Group || part.colour == run.colours(part.group));
        }
        QVERIFY(std::abs(sum - hours.total) < 1e-6 * hours.total);
        QCOMPARE(std::ranges::count(hours.parts, CoreHoursPart::Kind::LostWork, &CoreHoursPart::kind), 1);
        QCOMPARE(std::ranges::count(hours.parts, causeOf(CauseKind::Draining), &CoreHoursPart::cause), 1);
    }

    void theCoreHoursOfSubgroupsGoToTheirTopGroup() {
        const CoreHours hours = coreHoursOf(PlottedRun(example("4-cliff")).result);
        QCOMPARE(hours.parts.front().label, "cms");
        QVERIFY(hours.parts.front().hours > 0.99 * hours.total);
        QVERIFY(coreHoursOf({}).parts.empty());
    }
};

QUOTALAB_SUITE(PaletteTest)
#include "palette_test.moc"
