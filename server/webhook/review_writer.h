#pragma once

#include <string>

#include "policies/admit/decision.h"
#include "server/webhook/review_reader.h"

namespace stateguard {

// Returns the AdmissionReview that answers `review`.
std::string WriteReview(const Review& review, const Decision& decision);

}  // namespace stateguard
