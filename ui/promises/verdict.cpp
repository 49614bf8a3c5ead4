#include "ui/promises/verdict.h"

#include "core/promises/promise_words.h"
#include "ui/common/wording.h"
#include "ui/document/verifier.h"

namespace quotalab {

QString verdictOf(const Verifier& verifier) {
    switch (verifier.state()) {
    case Verifier::State::NoPromises:
        return QObject::tr("No promises yet");
    case Verifier::State::Waiting:
    case Verifier::State::Verifying:
        return QObject::tr("Verifying the promises…");
    case Verifier::State::Refused:
        return QObject::tr("The promises cannot be verified");
    case Verifier::State::Stopped:
        return QObject::tr("The promises are not verified");
    case Verifier::State::Verified:
        break;
    }
    return toQString(summaryOf(*verifier.matrix()));
}

} // namespace quotalab
