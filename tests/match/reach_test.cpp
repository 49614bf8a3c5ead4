#include "core/match/reach.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace quotalab;

class ReachTest : public QObject {
    Q_OBJECT

    static classad::Attribute attribute(const char* name, const char* text) {
        return {classad::Name(name), classad::parse(text).expression.value()};
    }
    static bool reads(const Reach& reach, Side side, const char* name) {
        return reach.contains(side, classad::Name(name));
    }

private slots:
    void followsChainsAcrossSidesInAnyOrder() {
        Reach reach;
        reach.define(Side::Slot, attribute("Start", "TARGET.Wanted && MY.LoadAvg < 1"));
        reach.require(Side::Slot, classad::Name("START"));
        reach.define(Side::Job, attribute("Wanted", "TARGET.Rack == 1"));
        reach.define(Side::Slot, attribute("Unread", "KeyboardIdle"));
        QVERIFY(reads(reach, Side::Slot, "loadavg") && reads(reach, Side::Slot, "Rack"));
        QVERIFY(!reads(reach, Side::Job, "LoadAvg") && !reads(reach, Side::Slot, "KeyboardIdle"));
    }

    void aBareNameMayBeEitherSides() {
        Reach reach;
        reach.require(Side::Job, attribute("Rank", "Mips").expression);
        QVERIFY(reads(reach, Side::Job, "Mips") && reads(reach, Side::Slot, "Mips"));
    }

    void aBorrowedAttributeReadsBothSides() {
        Reach reach;
        reach.define(Side::Job, attribute("RequireGPUs", "MY.Capability > 7"));
        reach.require(Side::Job, attribute("Requirements", "countMatches(MY.RequireGPUs, TARGET.GPUList)").expression);
        QVERIFY(reads(reach, Side::Slot, "Capability"));
    }

    void circlesEnd() {
        Reach reach;
        reach.define(Side::Slot, attribute("A", "B"));
        reach.define(Side::Slot, attribute("B", "A + random()"));
        reach.require(Side::Slot, classad::Name("A"));
        QVERIFY(reach.callsRandom());
    }

    void aComputedNameReachesEverything() {
        Reach reach;
        reach.require(Side::Slot, attribute("Start", "eval(strcat(Prefix, 1))").expression);
        QVERIFY(reads(reach, Side::Job, "Anything"));
    }
};

QUOTALAB_SUITE(ReachTest)
#include "reach_test.moc"
