#pragma once

#include "ui/common/lazy_refresh.h"

#include <QScrollArea>

class QLabel;

namespace quotalab {

class WaterfallView;
class Workspace;

/// WhyPanel shows why the selected group holds what it holds in the cursor's cycle.
class WhyPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit WhyPanel(Workspace& workspace, QWidget* parent = nullptr);

private:
    void refresh();
    void showOnly(const QString& message);

    Workspace& m_workspace;
    QLabel* m_headline;
    WaterfallView* m_waterfall;
    QLabel* m_sentences;
    LazyRefresh m_refresh{*this, [this] { refresh(); }};
};

} // namespace quotalab
