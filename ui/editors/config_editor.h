#pragma once

#include "core/base/problem.h"
#include "ui/common/lazy_refresh.h"
#include "ui/document/swap_value.h"

#include <QPlainTextEdit>

namespace quotalab {

class ConfigHighlighter;
class Document;

/// ConfigEditor shows the text of one of the config's files, with its problems marked. Typing changes the document,
/// whose undo stack stands in for the editor's own.
class ConfigEditor : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit ConfigEditor(Document& document, QWidget* parent = nullptr);

    /// By the name that problems give it. Any file but the edited one is read-only.
    void showFile(const std::string& name);
    void selectLine(int line);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool canInsertFromMimeData(const QMimeData* source) const override;

private:
    void follow();
    void commit();
    void markProblems();
    void paintMargin();

    Document& m_document;
    QWidget* m_margin;
    ConfigHighlighter* m_highlighter;
    std::string m_file;
    std::string m_shownText;
    std::multimap<int, Problem> m_problems; ///< By line.
    Gesture m_typing = Gesture::None;
    int m_typingLine = -1;
    bool m_following = false;
    LazyRefresh m_refresh{*this, [this] { follow(); }};
};

} // namespace quotalab
