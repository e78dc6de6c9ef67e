#pragma once

#include "policies/model/edit.h"

namespace stateguard {

// Returns the edit of a Secret without its values, so that no policy, message or log line can show them. Each key under
// `data` holds only "old", "new" or "empty", and a key whose value is unchanged holds "old" on both sides.
Edit Redacted(const Edit& edit);

}  // namespace stateguard
