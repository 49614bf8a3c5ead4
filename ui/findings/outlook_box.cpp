#include "ui/findings/outlook_box.h"

#include "core/explanation/outlook.h"
#include "core/scenario/plain.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"

#include <QLineEdit>
#include <QVBoxLayout>

namespace quotalab {
namespace {

/// What reads as a job's id, with or without "schedd#" before it, is one. All else is a name.
OutlookRequest requestAbout(const std::string& subject) {
    const std::size_t mark = subject.rfind('#');
    const bool namesSchedd = mark != std::string::npos;
    const std::optional<JobId> job = readJobId(namesSchedd ? subject.substr(mark + 1) : subject);
    return job ? OutlookRequest{.job = job, .schedd = namesSchedd ? subject.substr(0, mark) : ""}
               : OutlookRequest{.submitter = subject};
}

QString outlookText(const Scenario& scenario, const OutlookRequest& request, const Progress& progress) {
    const auto [outlook, problems] = outlookOf(scenario, request, progress);
    if (!outlook) {
        return problems.empty() ? QString() : toQString(problems.back().message);
    }
    QStringList paragraphs{toQString(outlook->headline)};
    for (const auto& sentences : {outlook->holdups, outlook->expectations, assumptionsOf(scenario)}) {
        std::ranges::transform(sentences, std::back_inserter(paragraphs), toQString);
    }
    return paragraphs.join("\n\n");
}

} // namespace

OutlookBox::OutlookBox(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_subject(new QLineEdit), m_answer(plainLabel()) {
    m_subject->setAccessibleName(tr("User or job"));
    m_subject->setPlaceholderText(tr("A user, or a job such as 12.3"));
    m_subject->setToolTip(tr("Enter says what holds those jobs back in this cycle, and when they will start."));
    m_subject->setClearButtonEnabled(true);
    m_answer->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_subject);
    layout->addWidget(m_answer);
    say({});

    // The answer takes several runs, so it comes only when asked for, and goes when it is out of date.
    const auto forget = [this] {
        m_jobs.drop();
        say({});
    };
    connect(m_subject, &QLineEdit::returnPressed, this, &OutlookBox::ask);
    connect(m_subject, &QLineEdit::textChanged, this, forget);
    connect(&workspace.simulator(), &Simulator::subjectChanged, this, forget);
    connect(&m_jobs, &JobRunner::abandoned, this, [this] { say({}); });
    connect(&workspace, &Workspace::outlookRequested, this, [this](const QString& submitter) {
        m_subject->setText(submitter);
        ask();
    });
    workspace.watch(m_jobs);
}

void OutlookBox::ask() {
    const std::string subject = m_subject->text().trimmed().toStdString();
    if (subject.empty()) {
        return;
    }
    OutlookRequest request = requestAbout(subject);
    request.cycle = static_cast<std::int64_t>(m_workspace.cycle());
    say(tr("Simulating…"));
    m_jobs.start([scenario = m_workspace.simulator().subject(),
                  request](const Progress& progress) { return outlookText(scenario, request, progress); },
                 [this](const QString& text) { say(text); });
}

void OutlookBox::say(const QString& text) {
    m_answer->setText(wrappable(text));
    m_answer->setVisible(!text.isEmpty());
}

} // namespace quotalab
