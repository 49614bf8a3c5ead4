#include "ui/document/recovery.h"

#include "core/base/files.h"
#include "core/scenario/scenario_file.h"
#include "ui/document/document.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QStandardPaths>
#include <QUuid>

namespace quotalab {
namespace {

QDir recoveryFolder() {
    const QString path = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/quotalab/unsaved";
    QDir().mkpath(path);
    // A scenario names a site's users and machines.
    QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    return path;
}

std::string originPath(const QString& copy) {
    return copy.toStdString() + ".origin";
}

Problems writeCopy(const QString& copy, const Scenario& scenario, const QString& fileName) {
    writeFile(originPath(copy), fileName.toStdString());
    return saveScenario(scenario, copy.toStdString());
}

void removeCopy(const QString& copy) {
    QFile::remove(copy);
    QFile::remove(QString::fromStdString(originPath(copy)));
}

} // namespace

Recovery::Recovery(Document& document)
    : m_document(document), m_path(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json")),
      m_lock(m_path + ".lock") {
    m_lock.tryLock();
    m_delay.setSingleShot(true);
    m_delay.setInterval(1000);
    connect(&m_delay, &QTimer::timeout, this, &Recovery::keepCopy);
    for (const auto signal : {&Document::changed, &Document::fileStateChanged}) {
        connect(&document, signal, this, [this] {
            if (!m_delay.isActive()) {
                m_delay.start();
            }
        });
    }
}

Recovery::~Recovery() {
    m_jobs.reset();
    removeCopy(m_path);
}

void Recovery::keepCopy() {
    if (m_jobs->isBusy()) {
        m_delay.start();
    } else if (!m_document.isModified()) {
        removeCopy(m_path);
    } else if (m_document.isPoolSound()) {
        m_jobs->start([path = m_path, scenario = m_document.scenario(), fileName = m_document.origin().fileName](
                          const Progress&) { return writeCopy(path, scenario, fileName); },
                      [](const Problems&) {});
    }
}

std::optional<LostWork> Recovery::findLostWork() {
    for (const QFileInfo& copy : recoveryFolder().entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        QLockFile lock(copy.filePath() + ".lock");
        lock.setStaleLockTime(0);
        if (lock.tryLock()) {
            const auto fileName = readFile(originPath(copy.filePath()), 1 << 16).value.value_or("");
            return LostWork{copy.filePath(), QString::fromStdString(fileName), copy.lastModified()};
        }
    }
    return {};
}

void Recovery::discard(const LostWork& work) {
    removeCopy(work.path);
}

Problems Recovery::restore(const LostWork& work) {
    auto [scenario, problems] = loadScenario(work.path.toStdString());
    if (scenario) {
        m_document.reset(std::move(*scenario), {Origin::Kind::Recovered, work.fileName});
        if (!hasErrors(writeCopy(m_path, m_document.scenario(), work.fileName))) {
            discard(work);
        }
    }
    return problems;
}

} // namespace quotalab
