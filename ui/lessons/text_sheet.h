#pragma once

#include <QTextEdit>

#include <vector>

namespace quotalab {

/// A paragraph is plain text, whatever it looks like.
struct Paragraph {
    enum class Style {
        Body,
        Strong,
        Caption, ///< It heads the paragraphs after it.
        Title,
        Figure,
        Bullet,
        Code,
        Added,
        Removed,
        Good,
        Pending,
        Harm,
    };

    QString text;
    Style style = Style::Body;

    bool operator==(const Paragraph&) const = default;
};

using Paragraphs = std::vector<Paragraph>;

/// TextSheet shows paragraphs that can be selected and copied. Its type shrinks a little to fit before it scrolls.
class TextSheet : public QTextEdit {
    Q_OBJECT

public:
    explicit TextSheet(const QString& accessibleName);

    /// Empty ones are left out.
    void setParagraphs(Paragraphs paragraphs);
    /// Lets the type grow up to this multiple of its font where there is room.
    void setLargestScale(double scale) { m_largestScale = scale; }

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fit();

    Paragraphs m_paragraphs;
    double m_largestScale = 1;
    QSize m_fittedSize;
};

} // namespace quotalab
