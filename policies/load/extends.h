#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "policies/document/document.h"

namespace stateguard {

// Finds the document of the pack that `heir` extends.
using FindParent = std::function<std::optional<Document>(const Document& heir, std::string_view name)>;

// Returns the pack as if it had written out everything that it inherits. Mistakes in the inherited parts are reported
// at the line of its `extends`. Throws InputError.
Document WithInherited(Document pack, const FindParent& find);

}  // namespace stateguard
