#include "core/config/settings.h"
#include "core/quota/group_tree.h"
#include "core/templates/site.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace quotalab;

class SiteTest : public QObject {
    Q_OBJECT
private slots:
    void isThePlainSiteWithoutFurtherAnswers() {
        QVERIFY(designOf(SiteAnswers()).value.value() == designOf(GridSiteAnswers()).value.value());
    }

    void addsSubgroupsOwnersAndProbes() {
        SiteAnswers answers;
        answers.subgroups = {{"atlas.prod", 0.7}, {"atlas.analysis", 0.3}};
        answers.owners = {{"physics", 200}};
        answers.probes = {"ops"};
        const Scenario site = designOf(answers).value.value();
        const GroupTree tree(readSettings(site.config).settings.negotiator.groups);
        QVERIFY(!readSettings(site.config).settings.negotiator.allowOversubscription);
        QCOMPARE(tree[tree.at("atlas.prod")].settings.quota, 0.7);
        QCOMPARE(tree[tree.at("physics")].settings.quota, 200);
        QCOMPARE(tree[tree.at("ops")].settings.quota, 16);
        QCOMPARE(std::ranges::count(site.jobs, "atlas", &Batch::group), 0);
        QCOMPARE(std::ranges::count(site.promises, Promise{PromiseKind::Cores, "physics", 200, 1800}), 1);
        QCOMPARE(std::ranges::count(site.promises, Promise{PromiseKind::StartWithin, "ops", 300}), 1);
    }

    void refusesAnswersThatDoNotAddUp() {
        const auto refusalOf = [](auto alter) {
            SiteAnswers answers;
            alter(answers);
            const auto [site, problems] = designOf(answers);
            return site ? QString() : QString::fromStdString(problems.front().message);
        };
        QVERIFY(refusalOf([](SiteAnswers& site) { site.subgroups = {{"belle.mc", 0.5}}; }).contains("not below"));
        QVERIFY(
            refusalOf([](SiteAnswers& site) { site.subgroups = {{"cms.a", 0.5}, {"cms.b", 0.7}}; }).contains("120 %"));
        QVERIFY(refusalOf([](SiteAnswers& site) { site.owners = {{"physics", 300}}; }).contains("more than the pool"));
        QVERIFY(refusalOf([](SiteAnswers& site) { site.probes = {"cms"}; }).contains("cannot be used"));
    }
};

QUOTALAB_SUITE(SiteTest)

#include "site_test.moc"
