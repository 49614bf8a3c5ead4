#pragma once

#include "core/base/problem.h"
#include "ui/document/swap_value.h"

#include <QPlainTextEdit>

namespace quotalab {

class Document;

/// The config's text. Typing changes the document, whose undo stack stands in for the editor's own.
class ConfigEditor : public QPlainTextEdit {
    Q_OBJECT
public:
    explicit ConfigEditor(Document& document, QWidget* parent = nullptr);

    /// Selects the line. False if the place is not in this text.
    bool showLocation(const Location& where);

protected:
    bool event(QEvent* event) override;

private:
    void follow();
    void commit();

    Document& m_document;
    std::string m_shownText;
    Gesture m_typing = Gesture::None;
    int m_typingLine = -1;
    bool m_following = false;
};

} // namespace quotalab
