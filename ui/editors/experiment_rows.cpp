#include "ui/editors/experiment_rows.h"

#include "ui/common/widgets.h"
#include "ui/document/document.h"

#include <QComboBox>
#include <QGridLayout>

namespace quotalab {
namespace {

/// `choices` are in the order of the rule's values, after HTCondor's own.
template <typename Rule>
QWidget* experimentRow(Document& document, Rule Experiments::* rule, const QString& key, const QString& help,
                       const QStringList& choices) {
    auto* box = new QComboBox;
    box->addItem(QObject::tr("As HTCondor does"));
    box->addItems(choices);
    auto* row = new QWidget;
    layOutSetting(*row, help, key, box);
    static_cast<QGridLayout*>(row->layout())->setColumnStretch(1, 6);
    QObject::connect(&document, &Document::changed, box, [&document, rule, box] {
        box->setCurrentIndex(static_cast<int>(document.scenario().experiments.*rule));
    });
    QObject::connect(box, &QComboBox::activated, &document, [&document, rule](int choice) {
        Experiments experiments = document.scenario().experiments;
        experiments.*rule = static_cast<Rule>(choice);
        document.change(&Scenario::experiments, std::move(experiments), QObject::tr("experiment"));
    });
    return row;
}

} // namespace

std::vector<QWidget*> createExperimentRows(Document& document) {
    return {experimentRow(document, &Experiments::remainders, "Experiment: remainders",
                          QObject::tr("What becomes of fractions of a slot."),
                          {QObject::tr("whole-slot: round down at every level"),
                           QObject::tr("carry: repay them in later cycles")}),
            experimentRow(document, &Experiments::surplus, "Experiment: surplus",
                          QObject::tr("How static and dynamic siblings share surplus."),
                          {QObject::tr("continuous: static first, the rest to the others")}),
            experimentRow(document, &Experiments::overlap, "Experiment: overlap",
                          QObject::tr("How groups that want the same machines take turns."),
                          {QObject::tr("even: the same amount in each pass"),
                           QObject::tr("prune: a refused group gives way at once")})};
}

} // namespace quotalab
