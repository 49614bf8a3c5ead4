#include "core/classad/ad_reader.h"
#include "core/classad/evaluate.h"
#include "core/classad/json.h"
#include "tests/support/suite.h"

#include <QFile>
#include <QJsonDocument>
#include <QTest>

using namespace quotalab;

/// HTCondor 25.7.2's own answers, for my.ad against target.ad.
class RecordedTest : public QObject {
    Q_OBJECT

    QJsonObject answerTo(const std::string& text) const {
        const classad::Parsed parsed = classad::parse(text);
        classad::Environment environment;
        return parsed.expression ? toJson(evaluate(*parsed.expression, &m_my, &m_target, environment))
                                 : QJsonObject{{"type", "syntax-error"}};
    }

    classad::Ad m_my;
    classad::Ad m_target;

private slots:
    void initTestCase() {
        using classad::Ad;
        QVERIFY(classad::readAds(test::dataPath("classad/my.ad"), [&](Ad&& ad, int) { m_my = ad; }).empty());
        QVERIFY(classad::readAds(test::dataPath("classad/target.ad"), [&](Ad&& ad, int) { m_target = ad; }).empty());
    }

    void answersAsHTCondor_data() {
        QTest::addColumn<QJsonObject>("recorded");
        for (const std::string name : {"cases.jsonl", "edges.jsonl"}) {
            QFile file(QString::fromStdString(test::dataPath("classad/" + name)));
            QVERIFY(file.open(QIODevice::ReadOnly));
            for (int line = 1; !file.atEnd(); ++line) {
                QTest::addRow("%s:%d", name.c_str(), line) << QJsonDocument::fromJson(file.readLine()).object();
            }
        }
    }

    void answersAsHTCondor() {
        QFETCH(QJsonObject, recorded);
        const std::string text = recorded.take("expression").toString().toStdString();
        if (recorded.value("type") == "real") {
            // Qt reads a large whole real as an integer, which it then holds unequal to the same double.
            recorded["value"] = recorded.value("value").toDouble();
        }
        QCOMPARE(answerTo(text), recorded);
        if (const auto expression = classad::parse(text).expression) {
            QCOMPARE(answerTo(expression->text()), recorded);
        }
    }
};

QUOTALAB_SUITE(RecordedTest)
#include "recorded_test.moc"
