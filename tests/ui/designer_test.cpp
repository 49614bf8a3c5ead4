#include "core/base/random.h"
#include "core/config/group_edit.h"
#include "tests/support/suite.h"
#include "tests/ui/desk.h"
#include "ui/editors/config_editor.h"
#include "ui/hierarchy/group_edits.h"
#include "ui/hierarchy/icicle_view.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QMimeData>
#include <QRegularExpression>
#include <QTest>
#include <QUndoStack>

#include <algorithm>
#include <array>
#include <functional>

using namespace quotalab;
using namespace quotalab::test;

namespace {

QString groupsOn(Desk& desk) {
    QStringList names;
    for (const GroupSettings& group : desk.workspace.document().design()->settings.negotiator.groups) {
        names.append(QString::fromStdString(group.name));
    }
    return names.join(' ');
}

QRectF cellOf(Desk& desk, std::string_view group) {
    const Icicle icicle = desk.view<IcicleView>()->icicle();
    const auto cell =
        std::ranges::find(icicle.cells, desk.workspace.document().design()->tree.find(group), &IcicleCell::group);
    return cell == icicle.cells.end() ? QRectF() : cell->rect;
}

void dragRightEdge(Desk& desk, std::string_view group, double pixels) {
    auto* diagram = desk.view<IcicleView>();
    const QPointF edge(cellOf(desk, group).right(), cellOf(desk, group).center().y());
    QTest::mousePress(diagram, Qt::LeftButton, {}, edge.toPoint());
    for (const double part : {0.3, 0.6, 1.0}) {
        QTest::mouseMove(diagram, (edge + QPointF(part * pixels, 0)).toPoint());
    }
    QTest::mouseRelease(diagram, Qt::LeftButton, {}, (edge + QPointF(pixels, 0)).toPoint());
}

void choose(QComboBox* box, int stepsDown) {
    for (int step = 0; step < stepsDown; ++step) {
        QTest::keyClick(box, Qt::Key_Down);
    }
}

} // namespace

class DesignerTest : public QObject {
    Q_OBJECT

private slots:
    void buildsThreeLevelsWithTheMouse() {
        Desk desk;
        desk.press("New");
        for (const char* button : {"+ Group", "+ Subgroup", "+ Subgroup", "Duplicate"}) {
            desk.press(button);
        }
        QCOMPARE(groupsOn(desk), "group group.sub group.sub.sub group.sub.sub2");
        dragRightEdge(desk, "group", cellOf(desk, "group").width() * 2);
        QCOMPARE(desk.cores("group"), "750");
        QTRY_VERIFY(desk.workspace.simulator().isCurrent());
        // The plain load has followed the tree. Its quotas come to 94 cores, and leftovers fill whole machines of 20.
        QCOMPARE(desk.workspace.usageNow().value()[GroupTree::root].subtree, 100);
    }

    void buildsThreeLevelsWithTheKeyboard() {
        Desk desk;
        desk.key("Ctrl+N");
        desk.key("Ctrl+G");
        desk.type("cms");
        desk.key("Return");
        desk.type("80 %");
        desk.key("Ctrl+Shift+G");
        desk.type("prod");
        desk.key("Ctrl+Shift+G");
        desk.type("mc");
        desk.key("Ctrl+G");
        desk.type("no-hyphens");
        QVERIFY(desk.lastRefusal.contains("hyphen"));
        desk.key("Del");
        QCOMPARE(groupsOn(desk), "cms cms.prod cms.prod.mc");
        QCOMPARE(desk.cores("cms.prod.mc"), "50");
        QVERIFY(desk.workspace.problems().empty());
    }

    void tradesAcrossABorderInOneStep() {
        Desk desk;
        const QString before = desk.config();
        dragRightEdge(desk, "biology", -cellOf(desk, "chemistry").width() / 2);
        QVERIFY(desk.config().contains("biology = 0.2\n") && desk.config().contains("chemistry = 0.3\n"));
        QCOMPARE(desk.cores("physics"), "200");
        desk.key("Ctrl+Z");
        QCOMPARE(desk.config(), before);
    }

    void zoomsAndTradesWithKeys() {
        Desk desk;
        auto* diagram = desk.view<IcicleView>();
        const double whole = cellOf(desk, rootGroupName).width();
        QTest::mouseClick(diagram, Qt::LeftButton, {}, cellOf(desk, "physics").center().toPoint());
        desk.key("Return");
        QCOMPARE(cellOf(desk, "physics").width(), whole);
        QVERIFY(cellOf(desk, "biology").isNull());
        desk.key("Down");
        desk.key("Shift+Right");
        QCOMPARE(desk.cores("physics.astro") + " " + desk.cores("physics.hep"), "82 118");
        desk.key("Backspace");
        QVERIFY(!cellOf(desk, "biology").isNull());
    }

    void movesADraggedGroupWithItsJobs() {
        Desk desk;
        const GroupModel* model = desk.view<GroupModel>();
        const std::unique_ptr<QMimeData> dragged(model->mimeData({model->indexOf("physics")}));
        auto* tree = desk.view<GroupView>();
        drop(*tree->viewport(), tree->visualRect(model->indexOf("physics.hep")).center(), *dragged, Qt::MoveAction);
        QVERIFY(desk.lastRefusal.contains("into itself"));
        drop(*tree->viewport(), tree->visualRect(model->indexOf("biology")).center(), *dragged, Qt::MoveAction);
        QCOMPARE(groupsOn(desk), "biology biology.physics biology.physics.astro biology.physics.hep chemistry");
        QCOMPARE(desk.scenario().jobs.front().group, "biology.physics.astro");
    }

    void filtersAndEditsSeveral() {
        Desk desk;
        desk.clickGroup("biology");
        desk.clickGroup("chemistry", Qt::ControlModifier);
        desk.key("F3");
        desk.type("10 %");
        QCOMPARE(desk.cores("biology") + " " + desk.cores("chemistry"), "40 40");
        QCOMPARE(desk.field<QComboBox>("Surplus")->currentIndex(), -1);
        choose(desk.field<QComboBox>("Autoregroup"), 1);
        QCOMPARE(desk.config().count(QRegularExpression("GROUP_AUTOREGROUP_\\w+ = True")), 2);

        QTest::keyClicks(desk.field<QLineEdit>("Filter"), "HEP");
        const auto isShown = [&](const char* name) {
            return !desk.view<GroupView>()->visualRect(desk.view<GroupModel>()->indexOf(name)).isEmpty();
        };
        QVERIFY(isShown("physics") && isShown("physics.hep") && !isShown("physics.astro") && !isShown("biology"));
    }

    void inspectorWorksBackFromATarget() {
        Desk desk;
        desk.clickGroup("physics.hep");
        typeOver(desk.field<QLineEdit>("Target"), "41 % of the pool");
        QVERIFY(desk.config().contains("physics.hep = 0.82\n") && desk.config().contains("physics.astro = 0.18\n"));
        typeOver(desk.field<QLineEdit>("Target"), "1,200 cores");
        QVERIFY(desk.lastRefusal.contains("physics has only 200 cores"));
        desk.press("Rebalance");
        typeOver(desk.field<QLineEdit>("Target"), "100 cores");
        QCOMPARE(desk.cores("physics.astro"), "100");
        desk.press("Static");
        QVERIFY(desk.config().contains("GROUP_QUOTA_physics.hep = 100\n"));
        QCOMPARE(desk.cores("physics.astro"), "100");

        desk.clickGroup("physics");
        typeOver(desk.field<QDoubleSpinBox>("Quota"), "30");
        desk.press("Normalise");
        QCOMPARE(desk.cores("physics") + " " + desk.cores("chemistry"), "150 100");
    }

    void formAndTextFollowEachOther() {
        Desk desk;
        desk.openTab("Settings");
        typeOver(desk.field<QLineEdit>("PRIORITY_HALFLIFE"), "3600");
        choose(desk.field<QComboBox>("PREEMPTION_REQUIREMENTS"), 2);
        QVERIFY(desk.field<QLineEdit>("PREEMPTION_REQUIREMENTS")->text().contains("SubmitterGroupQuota"));
        QVERIFY(desk.field<QLineEdit>("CLAIM_WORKLIFE")->accessibleName().contains("execute machines"));
        QVERIFY(desk.workspace.problems().empty());

        desk.openTab("Config");
        auto* editor = desk.view<ConfigEditor>();
        QVERIFY(editor->toPlainText().contains("PRIORITY_HALFLIFE = 3600"));
        QTest::keyClick(editor, Qt::Key_End, Qt::ControlModifier);
        QTest::keyClicks(editor, "NEGOTIATOR_INTERVAL = 30");
        desk.openTab("Settings");
        QCOMPARE(desk.field<QLineEdit>("NEGOTIATOR_INTERVAL")->text(), "30");
    }

    void undoRestoresTheTextExactly() {
        for (std::uint64_t seed = 1; seed <= 10; ++seed) {
            Workspace workspace;
            workspace.loader().openExample(examples().front());
            QUndoStack& undo = workspace.document().undoStack();
            const GroupEdits edits(workspace);
            Random random(seed);
            std::vector<Scenario> history{workspace.document().scenario()};
            for (int step = 0; step < 30; ++step) {
                const GroupTree& tree = workspace.document().design()->tree;
                const auto any = [&] {
                    return tree[GroupId(static_cast<std::size_t>(random.below(std::ssize(tree))))].settings.name;
                };
                const std::string group = any();
                const std::string other = any();
                const std::array<std::function<void()>, 8> choices{
                    [&] { edits.add(group); },
                    [&] { edits.duplicate({group}); },
                    [&] { edits.rename(group, "n" + std::to_string(step)); },
                    [&] { edits.move({group}, other); },
                    [&] { edits.remove({group}); },
                    [&] { edits.setKind({group}, QuotaKind::Static); },
                    [&] { edits.normalise({group}); },
                    [&] { edits.setSwitch({group}, GroupSwitch::Surplus, step % 2 == 0); }};
                choices[group == rootGroupName ? 0 : static_cast<std::size_t>(random.below(8))]();
                history.resize(static_cast<std::size_t>(undo.index()) + 1, workspace.document().scenario());
            }
            QVERIFY(history.size() > 10);
            while (undo.canUndo()) {
                undo.undo();
                QVERIFY(workspace.document().scenario() == history[static_cast<std::size_t>(undo.index())]);
            }
            undo.setIndex(undo.count());
            QVERIFY(workspace.document().scenario() == history.back());
        }
    }
};

QUOTALAB_SUITE(DesignerTest)
#include "designer_test.moc"
