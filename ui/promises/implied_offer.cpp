#include "ui/promises/implied_offer.h"

#include "core/promises/implied.h"
#include "core/promises/promise_words.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"

#include <QGridLayout>
#include <QPushButton>

namespace quotalab {

ImpliedOffer::ImpliedOffer(Workspace& workspace)
    : m_workspace(workspace), m_heading(plainLabel(tr("This config seems to mean:"), Emphasis::Strong)),
      m_take(new QPushButton(tr("Use these promises"))), m_sentences(plainLabel()) {
    workspace.watch(m_jobs);
    m_take->setAutoDefault(true);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->addWidget(m_heading, 0, 0);
    grid->addWidget(m_take, 0, 1);
    grid->addWidget(m_sentences, 1, 0, 1, 2);
    grid->setColumnStretch(0, 1);
    connect(m_take, &QPushButton::clicked, this,
            [this] { m_workspace.document().change(&Scenario::promises, m_promises, tr("proposed promises")); });
    m_refresh.follow(workspace.document(), &Document::changed);
}

void ImpliedOffer::refresh() {
    const Document& document = m_workspace.document();
    m_jobs.drop();
    if (!document.scenario().promises.empty() || hasErrors(problemsOf(document.diagnoses()))) {
        offer({}, tr("Once the errors under Problems are mended, promises are proposed here."));
        return;
    }
    offer({}, tr("There are no promises yet."));
    // It parses every ad of the pool.
    m_jobs.start([scenario = document.scenario()](const Progress&) { return impliedPromises(scenario); },
                 [this](std::vector<Promise> promises) {
                     offer(std::move(promises), tr("There are no promises yet, and the config implies none."));
                 });
}

void ImpliedOffer::offer(std::vector<Promise> promises, const QString& otherwise) {
    m_promises = std::move(promises);
    QStringList lines;
    for (const Promise& promise : m_promises) {
        lines.append(QStringLiteral(u"\u2022  ") + toQString(sentenceOf(promise)));
    }
    m_heading->setVisible(!lines.isEmpty());
    m_take->setVisible(!lines.isEmpty());
    m_sentences->setText(lines.isEmpty() ? otherwise : lines.join('\n'));
}

} // namespace quotalab
