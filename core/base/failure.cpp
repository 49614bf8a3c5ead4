#include "core/base/failure.h"

#include <cassert>
#include <exception>
#include <new>

namespace quotalab {

Problem problemOfCurrentException() {
    assert(std::current_exception());
    try {
        throw;
    } catch (const std::bad_alloc&) {
        return {Severity::Error, "out-of-memory", {}, "There is not enough memory to finish this."};
    } catch (const std::exception& failure) {
        return {Severity::Error, "failure", {}, "The work failed unexpectedly: " + std::string(failure.what()) + "."};
    } catch (...) {
        return {Severity::Error, "failure", {}, "The work failed unexpectedly."};
    }
}

} // namespace quotalab
