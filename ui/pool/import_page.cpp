#include "ui/pool/import_page.h"

#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/pool/import_commands.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QTextBrowser>
#include <QVBoxLayout>

namespace quotalab {

ImportPage::ImportPage(Workspace& workspace) : m_workspace(workspace), m_summary(new QTextBrowser) {
    m_summary->setAccessibleName(tr("Import summary"));
    m_summary->setPlaceholderText(tr("After an import, this says what was read, assumed and left out."));
    m_summary->setAcceptDrops(false);
    auto* replay = new QCheckBox(tr("Replay a history that comes with a queue"));
    replay->setToolTip(tr("Otherwise it only gives run times to the queue's jobs. It holds for the next import."));
    connect(replay, &QCheckBox::toggled, this, [&workspace](bool on) {
        workspace.loader().setHistoryUse(on ? HistoryUse::Replay : HistoryUse::Automatic);
    });

    auto* guide = new QWidget;
    auto* column = new QVBoxLayout(guide);
    column->setContentsMargins(4, 0, 0, 0);
    column->addWidget(new ImportCommands);
    column->addWidget(replay);
    column->addStretch();
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(4, 4, 4, 4);
    layout->addWidget(m_summary, 1);
    layout->addWidget(scrolled(guide), 1);
    m_refresh.follow(workspace.loader(), &Loader::loaded);
}

void ImportPage::refresh() {
    const Loader& loader = m_workspace.loader();
    QString html;
    const auto add = [&](const std::string& sentence, const QColor& colour) {
        html += QString("<p style='margin:0 0 4px 0; color:%1'>%2</p>")
                    .arg(colour.name(), toQString(sentence).toHtmlEscaped());
    };
    for (const std::string& sentence : loader.summary()) {
        add(sentence, palette().color(QPalette::Text));
    }
    if (!loader.summary().empty()) {
        if (!m_workspace.document().scenario().observed.empty()) {
            add("\"Real figures\" sets the real negotiator's figures beside the first cycle's.",
                palette().color(QPalette::Text));
        }
        if (m_workspace.document().scenario().history) {
            add("\"Backtest\" replays the history, and shows how far to trust a prediction.",
                palette().color(QPalette::Text));
        }
        for (const Problem& warning : loader.warnings()) {
            add(warning.where.file.empty() ? warning.message : describe(warning), warningColour(palette()));
        }
    }
    m_summary->setHtml(html);
}

} // namespace quotalab
