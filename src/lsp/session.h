#pragma once

#include "lsp/documents.h"
#include "lsp/editor.h"
#include "lsp/ledger.h"
#include "lsp/projects.h"

namespace mlassay::lsp {

/// What the parts of the server share.
struct Session {
    fs::path executable;  // mlassay's own
    Editor editor;
    Documents documents;
    Projects projects;
    Ledger ledger;
};

}  // namespace mlassay::lsp
