#include "core/solver/solve.h"
