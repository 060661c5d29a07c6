#pragma once

#include "base/files.h"
#include "base/size_limits.h"
#include "services/call/service.h"

namespace mlassay {

/// Puts the vocabulary into the folder, whole or not at all. False where there is nowhere to get it from.
/// `MLASSAY_DOWNLOAD_BASE` replaces the source's host, and `none` there forbids the download. Throws `Error`.
bool download_vocabulary(const VocabularySource& source, const fs::path& folder, const SizeLimit& largest);

}  // namespace mlassay
