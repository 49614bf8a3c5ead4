#include "tests/support/suite.h"
#include "ui/document/examples.h"
#include "ui/document/workspace.h"

#include <QSemaphore>
#include <QTest>
#include <QThread>

using namespace quotalab;

class DocumentTest : public QObject {
    Q_OBJECT
private slots:
    void mergesAGestureIntoOneStep() {
        Document document;
        const Gesture drag = document.newGesture();
        document.change(&Scenario::cycles, 61, "drag", drag);
        document.change(&Scenario::cycles, 62, "drag", drag);
        document.change(&Scenario::cycles, 63, "next drag", document.newGesture());
        document.change(&Scenario::cycles, 63, "no change");
        QCOMPARE(document.undoStack().count(), 2);
        document.undoStack().undo();
        QCOMPARE(document.scenario().cycles, 62);
        document.undoStack().undo();
        QCOMPARE(document.scenario().cycles, 60);
        QVERIFY(!document.isModified());
    }

    void forgetsADragThatEndsWhereItBegan() {
        Document document;
        const Gesture drag = document.newGesture();
        document.change(&Scenario::cycles, 61, "drag", drag);
        document.change(&Scenario::cycles, 60, "drag", drag);
        QCOMPARE(document.undoStack().count(), 0);
    }

    void cancelsAndDropsAStaleJob() {
        QSemaphore started;
        QList<int> delivered;
        const auto deliver = [&](int value) { delivered.append(value); };
        JobRunner jobs;
        jobs.start(
            [&](const Progress& progress) {
                started.release();
                while (progress(0, 1)) {
                    QThread::msleep(1);
                }
                return 1;
            },
            deliver);
        started.acquire();
        jobs.start([](const Progress&) { return 2; }, deliver);
        QTRY_VERIFY(!jobs.isBusy());
        QCOMPARE(delivered, QList<int>{2});
    }

    void anExceptionInAJobIsAMessage() {
        Workspace workspace;
        JobRunner jobs;
        workspace.watch(jobs);
        QString message;
        connect(&workspace, &Workspace::refused, &jobs, [&](const QString& text) { message = text; });
        int delivered = 0;
        const auto deliver = [&](int value) { delivered = value; };
        jobs.start([](const Progress&) -> int { throw std::bad_alloc(); }, deliver);
        QTRY_VERIFY(!jobs.isBusy());
        QCOMPARE(message, "There is not enough memory to finish this.");
        QCOMPARE(delivered, 0);
        jobs.start([](const Progress&) { return 2; }, deliver);
        QTRY_COMPARE(delivered, 2);
    }

    void runsEveryExampleWithoutProblems() {
        QVERIFY(examples().size() >= 4);
        for (const Example& example : examples()) {
            Workspace workspace;
            workspace.loader().openExample(example);
            QCOMPARE(workspace.document().scenario().title, example.title.toStdString());
            QTRY_VERIFY(workspace.simulator().result());
            const Problems problems = workspace.problems();
            QVERIFY2(problems.empty(), problems.empty() ? "" : describe(problems.front()).c_str());
        }
    }
};

QUOTALAB_SUITE(DocumentTest)

#include "document_test.moc"
