#pragma once

#include <QTextBrowser>

namespace quotalab {

struct ManualPage {
    QString title;
    QUrl url;
    QString markdown;
};

/// Returns the README, then the pages of docs/ in the order in which the README lists them.
std::vector<ManualPage> manualPages();

/// ManualBrowser shows those pages. Their headings have the anchors that GitHub gives them, so that one link serves
/// both. A link to a file that is not a part of the manual is plain text.
class ManualBrowser : public QTextBrowser {
    Q_OBJECT

public:
    ManualBrowser();

protected:
    QVariant loadResource(int type, const QUrl& name) override;
    void changeEvent(QEvent* event) override;

private:
    void dress();
    void dressText(const QTextBlock& block);

    QUrl m_page; ///< source() lags behind it while a page is being opened.
};

} // namespace quotalab
