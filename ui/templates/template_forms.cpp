#include "ui/templates/template_forms.h"

#include "core/templates/site.h"

#include <QObject>

#include <memory>

namespace quotalab {
namespace {

/// FormMaker binds each question to a member of a template's answers.
template <typename Answers>
class FormMaker {
public:
    FormMaker(QString title, QString introduction)
        : m_form{std::move(title), std::move(introduction), {}, [answers = m_answers] { return designOf(*answers); }} {}

    /// The member may be one that the answers inherit.
    template <typename Value, typename Base>
    FormMaker& ask(FieldLook look, const notation::Notation<Value>& notation, Value Base::* member) {
        const auto answer = [answers = m_answers, notation, member](const QString& text) {
            auto [value, fault] = notation.read(text);
            (*answers).*member = std::move(value);
            return fault;
        };
        m_form.questions.push_back({std::move(look), notation.text((*m_answers).*member), answer});
        return *this;
    }

    TemplateForm form() const { return m_form; }

private:
    std::shared_ptr<Answers> m_answers = std::make_shared<Answers>();
    TemplateForm m_form;
};

TemplateForm gridSiteForm() {
    return FormMaker<SiteAnswers>(QObject::tr("A grid site with pledges"),
                                  QObject::tr("Each experiment gets its pledge, and opportunistic jobs fill what "
                                              "the experiments leave."))
        .ask({QObject::tr("Machines"), QObject::tr("How many worker nodes there are")}, notation::whole(),
             &GridSiteAnswers::machines)
        .ask({QObject::tr("Cores of each"), QObject::tr("The cores of one machine")}, notation::whole(),
             &GridSiteAnswers::coresEach)
        .ask({QObject::tr("Pledges"), QObject::tr("A line for each experiment, with its share of the pool"),
              FieldShape::Lines},
             notation::namedPercents(), &GridSiteAnswers::pledges)
        .ask({QObject::tr("Subgroups"), QObject::tr("A line for each, if any, with its share of its experiment"),
              FieldShape::Lines, QObject::tr("such as atlas.prod = 70 %")},
             notation::namedPercents(), &SiteAnswers::subgroups)
        .ask({QObject::tr("Local owners"), QObject::tr("A line for each group that bought cores, if any"),
              FieldShape::Lines, QObject::tr("such as physics = 256")},
             notation::namedWholes(), &SiteAnswers::owners)
        .ask({QObject::tr("Owners wait at most"), QObject::tr("From an owner's return until it has its cores")},
             notation::duration(), &SiteAnswers::ownersWithin)
        .ask({QObject::tr("Test jobs"), QObject::tr("The groups that send short probes, if any"), FieldShape::Half,
              QObject::tr("such as ops")},
             notation::names(), &SiteAnswers::probes)
        .ask({QObject::tr("Test jobs wait at most"), QObject::tr("From a probe's submission to its start")},
             notation::duration(), &SiteAnswers::probesWithin)
        .form();
}

TemplateForm campusForm() {
    return FormMaker<CampusAnswers>(QObject::tr("A campus with owners and guests"),
                                    QObject::tr("Guests may use any core that is free. Owners get the cores that they "
                                                "bought back when they need them."))
        .ask({QObject::tr("Cores in all"), QObject::tr("The whole pool, with the owners' cores")}, notation::whole(),
             &CampusAnswers::cores)
        .ask({QObject::tr("Owners"), QObject::tr("A line for each owner, with the cores that it bought"),
              FieldShape::Lines},
             notation::namedWholes(), &CampusAnswers::owners)
        .ask({QObject::tr("Owners wait at most"), QObject::tr("With less than 4 h, guests' jobs are evicted.")},
             notation::duration(), &CampusAnswers::within)
        .form();
}

TemplateForm gpuPoolForm() {
    return FormMaker<GpuPoolAnswers>(QObject::tr("A GPU pool"),
                                     QObject::tr("Quotas count GPUs in place of cores, and a group may borrow those "
                                                 "that others leave."))
        .ask({QObject::tr("Machines"), QObject::tr("How many machines have GPUs")}, notation::whole(),
             &GpuPoolAnswers::machines)
        .ask({QObject::tr("GPUs of each"), QObject::tr("The GPUs of one machine")}, notation::whole(),
             &GpuPoolAnswers::gpusEach)
        .ask({QObject::tr("Shares"), QObject::tr("A line for each group, with its share of the GPUs"),
              FieldShape::Lines},
             notation::namedPercents(), &GpuPoolAnswers::shares)
        .form();
}

TemplateForm classForm() {
    return FormMaker<ClassAnswers>(QObject::tr("A class beside research"),
                                   QObject::tr("The class gets its cores when its lab begins, and never has more. "
                                               "Research uses them in between, and is evicted."))
        .ask({QObject::tr("Cores in all"), QObject::tr("The whole pool")}, notation::whole(), &ClassAnswers::cores)
        .ask({QObject::tr("Students"), QObject::tr("How many work at once")}, notation::whole(),
             &ClassAnswers::students)
        .ask({QObject::tr("Cores of each"), QObject::tr("What one student needs")}, notation::whole(),
             &ClassAnswers::coresEach)
        .ask({QObject::tr("The class waits at most"), QObject::tr("From the start of a lab until it has its cores")},
             notation::duration(), &ClassAnswers::within)
        .form();
}

} // namespace

std::vector<TemplateForm> templateForms() {
    return {gridSiteForm(), campusForm(), gpuPoolForm(), classForm()};
}

} // namespace quotalab
