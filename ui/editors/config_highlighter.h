#pragma once

#include <QSyntaxHighlighter>

namespace quotalab {

/// ConfigHighlighter colours an HTCondor config, or a diff of one, to suit the palette of the widget that shows it.
class ConfigHighlighter : public QSyntaxHighlighter {
public:
    enum class Content { Config, Diff };

    ConfigHighlighter(QTextDocument* document, const QWidget& view, Content content = Content::Config)
        : QSyntaxHighlighter(document), m_view(view), m_content(content) {}

protected:
    void highlightBlock(const QString& line) override;

private:
    void highlightDiff(const QString& line);

    const QWidget& m_view;
    Content m_content;
};

} // namespace quotalab
