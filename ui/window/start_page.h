#pragma once

#include "ui/common/icons.h"

#include <QWidget>

#include <functional>

class QBoxLayout;

namespace quotalab {

class FileActions;

/// StartPage shows the ways in: a new design, a site's files, recent scenarios, templates and examples.
class StartPage : public QWidget {
    Q_OBJECT

public:
    explicit StartPage(FileActions& files, QWidget* parent = nullptr);

    /// A column under a heading, to which addLink() adds.
    QBoxLayout* addColumn(const QString& heading);
    void addLink(QBoxLayout& column, Icon icon, const QString& text, std::function<void()> open);

protected:
    void showEvent(QShowEvent* event) override;

private:
    FileActions& m_files;
    QBoxLayout* m_columns;
    QBoxLayout* m_recent;
};

} // namespace quotalab
