#include "core/anonymous/anonymise.h"
#include "core/scenario/scenario_file.h"
#include "tests/import/written_ads.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace quotalab;
using namespace quotalab::test;

/// A name that might stay in an anonymised scenario is either replaced, or the summary says where to look for it.
class LeftNamesTest : public QObject {
    Q_OBJECT

    static void addColumns() {
        QTest::addColumn<QString>("config");
        QTest::addColumn<QString>("slot");
        QTest::addColumn<QString>("job");
    }

    static Outcome<Import> importOfRow() {
        QFETCH(const QString, config);
        QFETCH(const QString, slot);
        QFETCH(const QString, job);
        return importTexts({"UID_DOMAIN = x\nGROUP_NAMES = cms\nGROUP_QUOTA_cms = 1\n" + config.toStdString() + "\n",
                            slotAd("slot1@node", slot.toStdString()), jobAd(0, job.toStdString())});
    }

private slots:
    void replacesTheWholeName_data() {
        addColumns();
        const QString john = R"(Owner = "john.smith"; User = "john.smith@x"; )";
        QTest::newRow("in a group") << "" << "" << john + R"(AccountingGroup = "cms.john.smith")";
        QTest::newRow("in no group") << "" << "" << john + R"(AccountingGroup = "john.smith")";
        QTest::newRow("of a claim") << ""
                                    << R"(State = "Claimed"; Activity = "Busy"; RemoteUser = "john.smith@x"; )"
                                       R"(AccountingGroup = "cms.john.smith@x"; RemoteGroup = "<none>")"
                                    << "";
        QTest::newRow("of a startd") << "" << R"(Name = "john@node")"
                                     << R"(Owner = "john"; User = "john@x"; Requirements = TARGET.Name =!= "")";
    }

    void replacesTheWholeName() {
        const Outcome<Import> real = importOfRow();
        QVERIFY(scenarioJson(real.value.value().scenario).find("john") != std::string::npos);
        const Outcome<Import> hidden = anonymise(real);
        QCOMPARE(hidden.problems, real.problems);
        const QString sent = QString::fromStdString(scenarioJson(hidden.value.value().scenario));
        QVERIFY2(!sent.contains("john") && !sent.contains("smith"), qPrintable(sent));
    }

    void saysWhereToLook_data() {
        addColumns();
        QTest::addColumn<QString>("places");
        QTest::newRow("list") << "" << R"(Start = member(Owner, Friends); Friends = { "absent", "ann" })" << ""
                              << "Friends.";
        QTest::newRow("policy") << "" << R"(Start = TARGET.Subject =!= "/CN=John Smith")" << "" << "Start.";
        QTest::newRow("requirement") << "" << "" << R"(Requirements = TARGET.Nodename =!= "secret7")"
                                     << "Requirements.";
        QTest::newRow("domain") << "" << R"(MailDomain = "secret.test"; Start = MailDomain =!= TARGET.Mail)" << ""
                                << "MailDomain.";
        QTest::newRow("knob") << R"(PREEMPTION_REQUIREMENTS = RemoteUser == strcat("gone@", UidDomain))" << "" << ""
                              << "PREEMPTION_REQUIREMENTS.";
        QTest::newRow("limit") << "ABSENT_LIMIT = 3" << "" << "" << "ABSENT_LIMIT.";
        QTest::newRow("group") << "" << "" << R"(AcctGroup = "ann"; AccountingGroup = "ann.ann")" << "ann.";
        QTest::newRow("nowhere") << "" << R"(Arch = "X86_64"; Start = Owner != "absent" && AcctGroup =!= "cms")"
                                 << R"(Requirements = TARGET.Arch == "X86_64")" << "";
    }

    void saysWhereToLook() {
        const Import hidden = anonymise(importOfRow()).value.value();
        QString places;
        for (const std::string& sentence : hidden.summary) {
            places += QString::fromStdString(sentence).section("before you send it: ", 1);
        }
        QTEST(places, "places");
    }
};

QUOTALAB_SUITE(LeftNamesTest)
#include "left_names_test.moc"
