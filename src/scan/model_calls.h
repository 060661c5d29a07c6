#pragma once

#include <string>
#include <vector>

#include "scan/models.h"
#include "services/catalogue.h"

namespace mlassay {

/// A call of an ML service, or of a library's model.
struct ModelCall {
    const Outline* file = nullptr;
    const Function* holder = nullptr;
    const Call* call = nullptr;
    std::string library;       // empty where mlassay answers it
    std::string reaches;       // the service or the framework, where it does
    bool is_local = false;     // the model runs in the program's own process
    bool is_presumed = false;  // it only shows that the file uses the library
};

/// Those that reading can tell, in all the index's files, by file and line. A line has one at most. A file without
/// any has a presumed one where it first calls into a library that is there to be asked.
std::vector<ModelCall> find_model_calls(const Index& index, const Catalogue& catalogue, Origins& origins,
                                        const std::vector<Model>& models);

/// Whether a module of this name belongs to a service or a library that is there to be asked.
bool is_model_library(const Catalogue& catalogue, const std::string& module);

}  // namespace mlassay
