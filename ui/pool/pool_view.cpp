#include "ui/pool/pool_view.h"

#include "core/scenario/plain.h"
#include "core/scenario/pool_edits.h"
#include "ui/ads/ad_browser.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/forms/buttons.h"
#include "ui/forms/entry_page.h"
#include "ui/forms/form.h"
#include "ui/pool/backtest_page.h"
#include "ui/pool/entry_kinds.h"
#include "ui/pool/import_page.h"
#include "ui/pool/observed_page.h"
#include "ui/pool/scale_dialog.h"
#include "ui/pool/stack_picture.h"

#include <QBoxLayout>
#include <QDialog>
#include <QHBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QVBoxLayout>

#include <algorithm>
#include <cmath>

namespace quotalab {
namespace {

Picture capacityPicture(const Document& document) {
    const Scenario& scenario = document.scenario();
    const CycleClock& clock = document.clock();
    Picture picture =
        Picture::over(static_cast<std::size_t>(scenario.cycles),
                      PoolView::tr("Cores over %1").arg(notation::duration().text(clock.timeOf(scenario.cycles))));
    for (const MachineClass& machines : scenario.machines) {
        PictureLayer layer{toQString(machines.name), machineColour(picture.layers.size()), {}};
        for (const std::size_t cycle : picture.cycles) {
            const std::int64_t count =
                machineCountAt(scenario, machines, clock.timeOf(static_cast<std::int64_t>(cycle)));
            layer.values.push_back(static_cast<double>(count * machines.cpus));
        }
        picture.layers.push_back(std::move(layer));
    }
    return picture;
}

} // namespace

PoolView::PoolView(Workspace& workspace)
    : m_workspace(workspace), m_machines(new EntryPage(workspace, machineEntries())) {
    addMachinesPage();
    addEventsPage();
    addTab(new AdBrowser(workspace), tr("Ads"));
    addImportPage();
    addTab(new ObservedPage(workspace), tr("Real figures"));
    addTab(new BacktestPage(workspace), tr("Backtest"));
    addPoolButtons();
}

void PoolView::addMachinesPage() {
    m_machines->offerAddition(tr("Add"), tr("Add a class of machines"), appendMachineClass);
    m_machines->offerEdit(tr("Copy"), tr("Add a class like this one"), [](Draft& draft) {
        addMachineClass(draft.scenario, draft.scenario.machines[draft.entry]);
        draft.entry = draft.scenario.machines.size() - 1;
    });
    m_machines->offerRemoval(tr("Remove this class, with its events"),
                             [](Draft& draft) { removeMachineClass(draft.scenario, draft.entry); });
    auto* total = new QLabel;
    const auto showTotal = [this, total] {
        total->setText(countText(static_cast<double>(coresOf(m_workspace.document().scenario())), "core"));
    };
    connect(&m_workspace.document(), &Document::changed, total, showTotal);
    showTotal();
    m_machines->addNote(total);
    addTab(m_machines, tr("Machines"));
    connect(m_machines, &EntryPage::wanted, this, [this] { setCurrentWidget(m_machines); });
}

void PoolView::addEventsPage() {
    auto* picture = new StackPicture(m_workspace, [this] { return capacityPicture(m_workspace.document()); });
    auto* events = new EntryPage(m_workspace, eventEntries(), picture);
    const auto adding = [this](auto add) {
        return [this, add](Draft& draft) {
            if (draft.scenario.machines.empty()) {
                emit m_workspace.refused(tr("Add machines first."));
                return;
            }
            draft.entry = draft.scenario.events.size();
            const std::int64_t cycles = std::max<std::int64_t>(draft.scenario.cycles, 1);
            add(draft.scenario, std::min(m_machines->entry(), draft.scenario.machines.size() - 1),
                std::llround(m_workspace.document().clock().timeOf(cycles)) / cycles);
        };
    };
    events->offerAddition(tr("Add outage"), tr("Half of the selected class is away for the middle third of the run"),
                          adding(addOutage));
    events->offerAddition(tr("Add growth"), tr("The selected class doubles halfway through the run"),
                          adding(addGrowth));
    events->offerRemoval(tr("Remove this event"), [](Draft& draft) {
        draft.scenario.events.erase(draft.scenario.events.begin() + static_cast<std::ptrdiff_t>(draft.entry));
    });

    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(events, 1);
    layout->addWidget(new Form(m_workspace.document(), staleAdFields()));
    addTab(page, tr("Events"));
    connect(events, &EntryPage::wanted, this, [this, page] { setCurrentWidget(page); });
}

void PoolView::addImportPage() {
    auto* page = new ImportPage(m_workspace);
    addTab(page, tr("Import"));
    connect(&m_workspace.loader(), &Loader::loaded, this, [this, page] {
        if (m_workspace.loader().hasReadAds()) {
            setCurrentWidget(page);
            emit m_workspace.viewRequested(ViewId::Pool);
        } else if (currentWidget() == page && m_workspace.loader().summary().empty()) {
            setCurrentWidget(m_machines);
        }
    });
}

void PoolView::addPoolButtons() {
    const auto change = [this](const QString& step, const EntryPage::Edit& edit) {
        Draft draft{m_workspace.document().scenario()};
        edit(draft);
        if (submit(m_workspace, std::move(draft), step)) {
            setCurrentWidget(m_machines);
        }
    };
    QPushButton* presets = compactButton(tr("Presets"), tr("Replace the pool with a ready-made one"));
    presets->setFixedWidth(presets->width() + 12);
    presets->setMenu(new QMenu(presets));
    for (const PoolPreset& preset : poolPresets()) {
        presets->menu()->addAction(toQString(preset.title), this, [change, preset] {
            change(tr("pool preset"), [&](Draft& draft) { replacePool(draft.scenario, preset.machines); });
        });
    }
    QPushButton* scale = compactButton(tr("Scale…"), tr("Make the pool larger or smaller"));
    connect(scale, &QPushButton::clicked, this, [this, change] {
        if (ScaleDialog dialog(m_workspace.document().scenario(), this); dialog.exec() == QDialog::Accepted) {
            change(tr("scaling"), [&](Draft& draft) { dialog.applyTo(draft.scenario); });
        }
    });
    makeInnerTabs(*this, {presets, scale});
}

} // namespace quotalab
