#include "ui/pool/fetch_dialog.h"

#include "core/anonymous/anonymise.h"
#include "ui/common/look.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QSpinBox>

#include <utility>

namespace quotalab {

FetchDialog::FetchDialog(QWidget* parent)
    : QDialog(parent), m_pool(new QLineEdit), m_hours(new QSpinBox),
      m_ownConfig(new QCheckBox(tr("Use &config files in place of the negotiator's own config…"))),
      m_anonymise(new QCheckBox(tr("&Anonymise users and machines, to send the scenario to a colleague"))),
      m_fields(makeFields()), m_status(plainLabel()), m_progress(new QProgressBar) {
    setWindowTitle(tr("Fetch from pool"));
    m_status->setAccessibleName(tr("Status"));
    m_status->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_status->setAlignment(Qt::AlignTop);
    m_status->setMinimumHeight(5 * fontMetrics().lineSpacing());
    m_progress->setAccessibleName(tr("Progress"));
    m_progress->setTextVisible(false);
    auto* buttons = new QDialogButtonBox;
    m_fetch = buttons->addButton(tr("&Fetch"), QDialogButtonBox::AcceptRole);
    m_cancel = buttons->addButton(QDialogButtonBox::Cancel);
    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(space::wide);
    layout->addWidget(
        plainLabel(tr("This runs condor_status, condor_q, condor_userprio, condor_history and "
                      "condor_config_val on this machine. They only read, and change nothing in the pool.")));
    layout->addWidget(m_fields);
    layout->addWidget(m_progress);
    layout->addWidget(m_status, 1);
    layout->addWidget(buttons);
    resize(std::max(sizeHint().width(), 80 * fontMetrics().averageCharWidth()), sizeHint().height());

    connect(buttons, &QDialogButtonBox::accepted, this, &FetchDialog::start);
    connect(buttons, &QDialogButtonBox::rejected, this, &FetchDialog::reject);
    connect(m_ownConfig, &QCheckBox::clicked, this, &FetchDialog::chooseConfig);
    connect(&m_jobs, &JobRunner::busyChanged, this, &FetchDialog::showBusy);
    connect(&m_jobs, &JobRunner::progressed, m_progress, &QProgressBar::setValue);
    connect(&m_jobs, &JobRunner::failed, this, [this](const Problem& problem) { finish({{}, {problem}}); });
    showBusy();
}

QWidget* FetchDialog::makeFields() {
    m_pool->setAccessibleName(tr("Central manager"));
    m_hours->setAccessibleName(tr("Hours of history"));
    m_pool->setPlaceholderText(tr("This machine's own pool"));
    m_hours->setRange(0, static_cast<int>(FetchRequest::mostHours));
    m_hours->setValue(static_cast<int>(FetchRequest().historyHours));
    m_hours->setSpecialValueText(tr("None"));
    m_hours->setToolTip(tr("The history gives jobs their run times, and is what a backtest replays."));
    auto* fields = new QWidget;
    auto* form = new QFormLayout(fields);
    form->setContentsMargins({});
    form->addRow(tr("Central &manager"), m_pool);
    form->addRow(tr("&Hours of history"), m_hours);
    form->addRow(m_anonymise);
    form->addRow(m_ownConfig);
    return fields;
}

void FetchDialog::chooseConfig() {
    m_configFiles = m_ownConfig->isChecked()
                        ? QFileDialog::getOpenFileNames(this, tr("Choose the central manager's config files"))
                        : QStringList();
    m_ownConfig->setChecked(!m_configFiles.isEmpty());
    say(m_configFiles.join('\n'));
}

void FetchDialog::start() {
    FetchRequest request{.pool = m_pool->text().trimmed().toStdString(), .historyHours = m_hours->value()};
    std::ranges::transform(m_configFiles, std::back_inserter(request.configFiles), &QString::toStdString);
    m_progress->reset();
    m_jobs.start(
        [this, request, anonymises = m_anonymise->isChecked()](const Progress& progress) {
            std::string last;
            const auto tell = [&](const std::string& step) {
                if (std::exchange(last, step) != step) {
                    m_jobs.post([this, step] { say(toQString(step)); });
                }
            };
            Outcome<Import> import =
                fetchPool(request, [&](const std::string& subject, std::int64_t done, std::int64_t total) {
                    tell("Getting " + subject + "…");
                    return progress(done, total);
                });
            if (anonymises && import.value) {
                tell("Checking that the new names give the same results…");
                return anonymise(std::move(import), progress);
            }
            return import;
        },
        [this](Outcome<Import> import) { finish(std::move(import)); });
}

void FetchDialog::finish(Outcome<Import> import) {
    if (import.value) {
        m_import = std::move(import);
        accept();
        return;
    }
    QStringList errors;
    for (const Problem& problem : import.problems) {
        if (problem.severity == Severity::Error) {
            errors.append(toQString(problem.where.file.empty() ? problem.message : describe(problem)));
        }
    }
    say(errors.join("\n\n"), true);
}

void FetchDialog::reject() {
    if (!m_jobs.isBusy()) {
        QDialog::reject();
        return;
    }
    m_jobs.drop();
    say(tr("Stopped. Nothing was fetched."));
}

void FetchDialog::showBusy() {
    const bool isBusy = m_jobs.isBusy();
    m_fields->setEnabled(!isBusy);
    m_fetch->setEnabled(!isBusy);
    m_progress->setVisible(isBusy);
    m_cancel->setText(isBusy ? tr("&Stop") : tr("Cancel"));
    if (!isBusy) {
        m_pool->setFocus();
    }
}

void FetchDialog::say(const QString& text, bool isFailure) {
    m_status->setText(text);
    tint(*m_status, isFailure ? errorColour(palette()) : palette().color(QPalette::WindowText));
    resize(width(), std::max(height(), heightForWidth(width())));
}

} // namespace quotalab
