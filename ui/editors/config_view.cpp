#include "ui/editors/config_view.h"

#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/editors/config_editor.h"

#include <QBoxLayout>
#include <QComboBox>

#include <algorithm>

namespace quotalab {

ConfigView::ConfigView(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_chooser(new QComboBox),
      m_editor(new ConfigEditor(workspace.document())) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(m_chooser);
    layout->addWidget(m_editor);
    setFocusProxy(m_editor);
    m_chooser->setAccessibleName(tr("Config file"));
    m_chooser->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);

    connect(m_chooser, &QComboBox::currentIndexChanged, this,
            [this](int row) { m_editor->showFile(row > 0 ? m_files[static_cast<std::size_t>(row)] : ""); });
    connect(&workspace.document(), &Document::changed, this, &ConfigView::listFiles);
    connect(&workspace, &Workspace::locationRequested, this, &ConfigView::showLocation);
    listFiles();
}

void ConfigView::listFiles() {
    const Config& config = m_workspace.document().scenario().config;
    std::vector<std::string> names{config.name};
    for (const auto* files : {&config.earlierFiles, &config.includedFiles}) {
        std::ranges::transform(*files, std::back_inserter(names), &ConfigFile::name);
    }
    if (std::exchange(m_files, names) == names) {
        return;
    }
    m_chooser->clear();
    m_chooser->addItem(config.name.empty() ? tr("Your changes, which override the imported files")
                                           : toQString(config.name));
    for (std::size_t index = 1; index < names.size(); ++index) {
        m_chooser->addItem(tr("%1 (read-only)").arg(toQString(names[index])));
    }
    m_chooser->setVisible(names.size() > 1);
}

void ConfigView::showLocation(const Location& where) {
    const auto file = std::ranges::find(m_files, where.file);
    if (file != m_files.end() && where.key.empty()) {
        emit m_workspace.viewRequested(ViewId::Config);
        m_chooser->setCurrentIndex(static_cast<int>(file - m_files.begin()));
        m_editor->selectLine(where.line);
        m_editor->setFocus();
    }
}

} // namespace quotalab
