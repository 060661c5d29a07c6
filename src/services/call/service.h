#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"
#include "model/domain.h"

namespace mlassay {

// What a file of the catalogue is read into. docs/catalogue.md describes each key.

/// Where the full list of a call's labels is to be had.
struct VocabularySource {
    std::string name;     // `labels`
    std::string file;     // within a folder of vocabularies
    std::string host;     // with its scheme; empty where nobody publishes the list as a file
    std::string address;  // on that host
};

/// One thing that a service can be asked.
struct ServiceCall {
    std::string name;     // `google.vision.label_detection`
    std::string method;   // the client's: `label_detection`
    std::string feature;  // how a request for several things names it; may be empty
    /// The legal answers, before the steps. Where the service has a `failure`, a union of those and it.
    DomainPtr answers;
    std::shared_ptr<const Vocabulary> vocabulary;  // may be null
    VocabularySource vocabulary_source;
    /// What a case files its answers under: the name, after whatever the request settled about them.
    std::string question;
    bool is_googles = false;           // as its service is
    std::string function;              // `module.name`, where the call is a function that mlassay replaces
    std::string path;                  // the pattern of its address, where it is an HTTP request
    std::vector<std::string> aliases;  // other names under which a program makes it
    std::vector<std::string> tasks;    // for which the service's `made_by` makes it
    Json settings;                     // its whole table, for the keys that have no field here

    [[nodiscard]] bool is_language_model() const { return settings.contains("reply"); }
};

struct Service {
    std::string name;
    std::vector<std::string> modules;  // of its client package
    std::vector<ServiceCall> calls;
    /// The file says `protobuf`. The runner has adapters of its own for these clients, so the calls have no routes.
    /// Their answers are protocol buffers, and one request may ask several things about one input.
    bool is_googles = false;
    std::string medium;                        // `picture`, `sound` or `text`
    std::string host;                          // empty where it may be on any
    std::string named;                         // the text that asks a package of many services for this one
    std::string made_by;                       // the function that makes its client for a task, as `pipeline` does
    std::vector<std::string> general_methods;  // the client's, which can ask for any of the calls
    /// The modules that a worker imports once for all sessions, each with those that its first call would import.
    std::map<std::string, std::vector<std::string>> preload;
    Json settings;  // its whole file without the calls, for the keys that have no field here
};

/// The service of the functions that are annotated with `an.service`.
constexpr std::string_view kProjectService = "project";

}  // namespace mlassay
