#include "core/json/json.h"

#include "core/analysis/cause_words.h"
#include "core/analysis/comparison.h"
#include "core/analysis/sweep.h"
#include "core/explanation/explanation.h"
#include "core/fixes/study.h"
#include "core/json/figures_json.h"
#include "core/scenario/experiments.h"

namespace quotalab {
namespace {

QString jsonText(std::string_view text) {
    return QString::fromUtf8(text.data(), std::ssize(text));
}

template <typename Rows, typename Convert>
QJsonArray arrayOf(const Rows& rows, Convert convert) {
    QJsonArray array;
    for (const auto& row : rows) {
        array.append(convert(row));
    }
    return array;
}

QJsonObject pairOf(const BeforeAndAfter& figure) {
    QJsonObject json{{"before", figure.before}, {"after", figure.after}, {"change", figure.change()}};
    if (figure.scatter) {
        json["range"] = toJson(*figure.scatter);
        json["stands_out"] = figure.scatter->standsOut;
    }
    return json;
}

qint64 jsonInteger(std::int64_t number) {
    return number;
}

QJsonObject fixJson(const Fix& fix) {
    const auto payerJson = [](const GroupChange& payer) {
        return QJsonObject{{"group", jsonText(payer.group)}, {"change", payer.usage.change()}};
    };
    return {{"config", arrayOf(fix.lines, jsonText)},
            {"message", jsonText(fix.message())},
            {"drastic", fix.isDrastic},
            {"measure", jsonText(fix.measure)},
            {"before", fix.figure.before},
            {"after", fix.figure.after},
            {"payers", arrayOf(fix.payers, payerJson)},
            {"machines", arrayOf(fix.machines, [](config::Machine machine) { return jsonText(nameOf(machine)); })}};
}

} // namespace

std::string_view keyOf(SweepAxis axis) {
    return axis == SweepAxis::PoolSize ? "pool_size" : axis == SweepAxis::Quota ? "quota" : "demand";
}

QJsonObject toJson(const Sweep& swept) {
    const QString axis = jsonText(keyOf(swept.request.axis));
    const auto cliffJson = [&](const Cliff& cliff) {
        return QJsonObject{{"group", jsonText(swept.groups[cliff.group].name)},
                           {axis, jsonInteger(cliff.at)},
                           {"change", cliff.change()}};
    };
    const auto rangeJson = [&](const StarvedRange& range) {
        return QJsonObject{{"group", jsonText(swept.groups[range.group].name)},
                           {"from", jsonInteger(range.from)},
                           {"to", jsonInteger(range.to)}};
    };
    QJsonObject groups;
    for (const SweptGroup& group : swept.groups) {
        QJsonObject series{{"allocated", arrayOf(group.allocated, std::identity())}};
        if (!group.subtree.empty()) {
            series["subtree_allocated"] = arrayOf(group.subtree, std::identity());
        }
        groups[jsonText(group.name)] = series;
    }
    QJsonObject json{{axis, arrayOf(swept.points, jsonInteger)},
                     {"today", swept.today},
                     {"groups", groups},
                     {"cliffs", arrayOf(swept.cliffs, cliffJson)},
                     {"starved", arrayOf(swept.starved, rangeJson)}};
    if (const std::string notice = experimentNotice(swept.rules); !notice.empty()) {
        json["experiment"] = jsonText(notice);
    }
    return json;
}

QJsonObject toJson(const Comparison& comparison) {
    const auto changeJson = [](const GroupChange& change) {
        QJsonObject figures;
        for (const auto& [figure, pair] : change.figures) {
            putFigure(figures, figure, pairOf(pair));
        }
        return QJsonObject{{"group", jsonText(change.group)},      {"figures", figures},
                           {"usage", pairOf(change.usage)},        {"fair_share", pairOf(change.fairShare)},
                           {"idle_jobs", pairOf(change.idleJobs)}, {"waiting_time", pairOf(change.waitingTime)}};
    };
    return {{"groups", arrayOf(comparison.groups, changeJson)},
            {"idle", pairOf(comparison.idle)},
            {"from", comparison.from},
            {"competed", comparison.isContested},
            {"seconds", comparison.seconds},
            {"caveats", arrayOf(comparison.caveats, jsonText)}};
}

QJsonObject toJson(const Explanation& explanation) {
    const auto stepJson = [](const Step& step) {
        return QJsonObject{{"code", jsonText(codeOf(step.kind))},
                           {"label", jsonText(labelOf(step.kind))},
                           {"change", step.change},
                           {"total", step.total}};
    };
    return {{"group", jsonText(explanation.group)},
            {"cycle", static_cast<qint64>(explanation.cycle)},
            {"usage", explanation.usage},
            {"headline", jsonText(explanation.headline)},
            {"steps", arrayOf(explanation.steps, stepJson)},
            {"sentences", arrayOf(explanation.sentences, jsonText)}};
}

QJsonObject withLedger(QJsonObject verdict, const Result& result) {
    const Ledger& ledger = *result.ledger;
    const auto hoursJson = [&](const Split& hours) {
        QJsonObject json;
        for (const auto [cause, amount] : hours) {
            json[jsonText(codeOf(cause, ledger.resources))] = amount;
        }
        return json;
    };
    const auto addHours = [](Split& hours, const Losses& losses) {
        for (const auto& [cause, loss] : losses) {
            hours.add(cause, loss.hours);
        }
    };
    Split unused;
    addHours(unused, ledger.unused);
    verdict["utilization"] = ledger.utilization();
    verdict["capacity"] = ledger.capacityHours;
    verdict["unused"] = hoursJson(unused);
    verdict["unrequested_cores"] = ledger.unrequestedCoreHours;
    verdict["lost_work"] = ledger.lostWork.hours;

    // A parent's shortfall has its subgroups' in it. The root's is that of ungrouped users alone.
    std::vector<Split> shortfalls(ledger.groups.size());
    QJsonObject groups = verdict["groups"].toObject();
    for (std::size_t row = shortfalls.size(); row-- > 0;) {
        addHours(shortfalls[row], ledger.groups[row].shortfall);
        for (const auto [cause, hours] : result.groups[row].parent != 0 ? shortfalls[row] : Split()) {
            shortfalls[result.groups[row].parent].add(cause, hours);
        }
        const QString name = jsonText(result.groups[row].name);
        QJsonObject group = groups[name].toObject();
        group["shortfall"] = hoursJson(shortfalls[row]);
        groups[name] = group;
    }
    verdict["groups"] = groups;
    return verdict;
}

QJsonArray toJson(const Study& study) {
    QJsonArray array;
    for (std::size_t index = 0; index < study.findings.size(); ++index) {
        const Finding& finding = study.findings[index];
        QJsonObject json{{"code", jsonText(codeOf(finding.kind))},
                         {"group", jsonText(finding.group)},
                         {"harmed", jsonText(finding.harmed)},
                         {"groups", arrayOf(finding.groups, jsonText)},
                         {"harm", finding.harm},
                         {"amount", finding.hours},
                         {"message", jsonText(finding.message)},
                         {"first_cycle", static_cast<qint64>(finding.evidence.cycles.first)},
                         {"last_cycle", static_cast<qint64>(finding.evidence.cycles.last)},
                         {"fixes", arrayOf(study.fixes[index].fixes, fixJson)}};
        if (finding.cause.valid()) {
            json["cause"] = jsonText(finding.causeCode);
        }
        if (finding.evidence.plot == EvidencePlot::PoolSize) {
            json["pool_size"] = jsonInteger(finding.evidence.toSize);
        }
        if (!study.fixes[index].note.empty()) {
            json["note"] = jsonText(study.fixes[index].note);
        }
        array.append(json);
    }
    return array;
}

} // namespace quotalab
