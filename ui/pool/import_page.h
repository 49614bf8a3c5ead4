#pragma once

#include "ui/common/lazy_refresh.h"

class QTextBrowser;

namespace quotalab {

class Workspace;

/// ImportPage shows what the last import read, assumed and left out, beside the commands for the next.
class ImportPage : public QWidget {
    Q_OBJECT
public:
    explicit ImportPage(Workspace& workspace);

private:
    void refresh();

    Workspace& m_workspace;
    QTextBrowser* m_summary;
    LazyRefresh m_refresh{*this, [this] { refresh(); }};
};

} // namespace quotalab
