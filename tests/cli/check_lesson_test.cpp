#include "tests/cli/program.h"
#include "tests/support/suite.h"

#include <QFile>
#include <QTest>

using namespace quotalab::test;

class CheckLessonTest : public QObject {
    Q_OBJECT
private slots:
    void playsEveryStep() {
        QFile sample(QString::fromStdString(dataPath("lessons/every-key-v1.lesson.json")));
        QVERIFY(sample.open(QIODevice::ReadOnly));
        QByteArray json = sample.readAll();
        const Program program;
        program.write("renamed.json", json);
        const Finished sound = program.run({"check", "--strict", "renamed.json"});
        QCOMPARE(sound.out, "2 steps, 0 errors, 0 warnings.\n");
        QCOMPARE(sound.status, 0);

        program.write("wrong.lesson.json", json.replace("usage.a == 6", "usage.a == 7"));
        const Finished wrong = program.run({"check", "wrong.lesson.json", "--format", "json"});
        QCOMPARE(wrong.status, 1);
        QCOMPARE(wrong.json()["steps"].toInt(), 2);
        QCOMPARE(wrong.json()["problems"][0]["code"].toString(), "claim-not-kept");
        QCOMPARE(wrong.json()["problems"][0]["key"].toString(), "steps[0].claims[0]");
        QCOMPARE(program.run({"check", "wrong.lesson.json", "renamed.json"}).status, 2);
    }
};

QUOTALAB_SUITE(CheckLessonTest)

#include "check_lesson_test.moc"
