"""The fields and enums of Google's messages. `tools/google_schemas.py` writes this file.

An entry goes on over indented lines. A message is `Name field:type ...`, in the order of the fields' numbers. Before a
type, `*` means a list and `%` a map from texts. `|group` names a oneof, and `?` marks what only beta versions have.
An enum is `Name = MEMBER ...`, where each number is one more than the last unless `:number` gives it.
`! Name ...` lists what else the package exports.
"""

VISION = """
AnnotateFileRequest input_config:InputConfig features:*Feature image_context:ImageContext pages:*int
AnnotateFileResponse input_config:InputConfig responses:*AnnotateImageResponse total_pages:int error:google.rpc.Status
AnnotateImageRequest image:Image features:*Feature image_context:ImageContext
AnnotateImageResponse face_annotations:*FaceAnnotation landmark_annotations:*EntityAnnotation
  logo_annotations:*EntityAnnotation label_annotations:*EntityAnnotation text_annotations:*EntityAnnotation
  safe_search_annotation:SafeSearchAnnotation image_properties_annotation:ImageProperties error:google.rpc.Status
  crop_hints_annotation:CropHintsAnnotation full_text_annotation:TextAnnotation web_detection:WebDetection
  product_search_results:ProductSearchResults context:ImageAnnotationContext
  localized_object_annotations:*LocalizedObjectAnnotation
AsyncAnnotateFileRequest input_config:InputConfig features:*Feature image_context:ImageContext
  output_config:OutputConfig
AsyncAnnotateFileResponse output_config:OutputConfig
AsyncBatchAnnotateFilesRequest requests:*AsyncAnnotateFileRequest parent:str labels:%str
AsyncBatchAnnotateFilesResponse responses:*AsyncAnnotateFileResponse
AsyncBatchAnnotateImagesRequest requests:*AnnotateImageRequest output_config:OutputConfig parent:str labels:%str
AsyncBatchAnnotateImagesResponse output_config:OutputConfig
BatchAnnotateFilesRequest requests:*AnnotateFileRequest parent:str labels:%str
BatchAnnotateFilesResponse responses:*AnnotateFileResponse
BatchAnnotateImagesRequest requests:*AnnotateImageRequest parent:str labels:%str
BatchAnnotateImagesResponse responses:*AnnotateImageResponse
Block property:TextAnnotation.TextProperty bounding_box:BoundingPoly paragraphs:*Paragraph block_type:Block.BlockType
  confidence:float
Block.BlockType = UNKNOWN TEXT TABLE PICTURE RULER BARCODE
BoundingPoly vertices:*Vertex normalized_vertices:*NormalizedVertex
Celebrity name:str? display_name:str? description:str?
ColorInfo color:google.type.Color score:float pixel_fraction:float
CropHint bounding_poly:BoundingPoly confidence:float importance_fraction:float
CropHintsAnnotation crop_hints:*CropHint
CropHintsParams aspect_ratios:*float
DominantColorsAnnotation colors:*ColorInfo
EntityAnnotation mid:str locale:str description:str score:float confidence:float topicality:float
  bounding_poly:BoundingPoly locations:*LocationInfo properties:*Property
FaceAnnotation bounding_poly:BoundingPoly fd_bounding_poly:BoundingPoly landmarks:*FaceAnnotation.Landmark
  roll_angle:float pan_angle:float tilt_angle:float detection_confidence:float landmarking_confidence:float
  joy_likelihood:Likelihood sorrow_likelihood:Likelihood anger_likelihood:Likelihood surprise_likelihood:Likelihood
  under_exposed_likelihood:Likelihood blurred_likelihood:Likelihood headwear_likelihood:Likelihood
  recognition_result:*FaceRecognitionResult?
FaceAnnotation.Landmark type_:FaceAnnotation.Landmark.Type position:Position
FaceAnnotation.Landmark.Type = UNKNOWN_LANDMARK LEFT_EYE RIGHT_EYE LEFT_OF_LEFT_EYEBROW RIGHT_OF_LEFT_EYEBROW
  LEFT_OF_RIGHT_EYEBROW RIGHT_OF_RIGHT_EYEBROW MIDPOINT_BETWEEN_EYES NOSE_TIP UPPER_LIP LOWER_LIP MOUTH_LEFT MOUTH_RIGHT
  MOUTH_CENTER NOSE_BOTTOM_RIGHT NOSE_BOTTOM_LEFT NOSE_BOTTOM_CENTER LEFT_EYE_TOP_BOUNDARY LEFT_EYE_RIGHT_CORNER
  LEFT_EYE_BOTTOM_BOUNDARY LEFT_EYE_LEFT_CORNER RIGHT_EYE_TOP_BOUNDARY RIGHT_EYE_RIGHT_CORNER RIGHT_EYE_BOTTOM_BOUNDARY
  RIGHT_EYE_LEFT_CORNER LEFT_EYEBROW_UPPER_MIDPOINT RIGHT_EYEBROW_UPPER_MIDPOINT LEFT_EAR_TRAGION RIGHT_EAR_TRAGION
  LEFT_EYE_PUPIL RIGHT_EYE_PUPIL FOREHEAD_GLABELLA CHIN_GNATHION CHIN_LEFT_GONION CHIN_RIGHT_GONION LEFT_CHEEK_CENTER
  RIGHT_CHEEK_CENTER
FaceRecognitionParams celebrity_set:*str?
FaceRecognitionResult celebrity:Celebrity? confidence:float?
Feature type_:Feature.Type max_results:int model:str
Feature.Type = TYPE_UNSPECIFIED FACE_DETECTION LANDMARK_DETECTION LOGO_DETECTION LABEL_DETECTION TEXT_DETECTION
  SAFE_SEARCH_DETECTION IMAGE_PROPERTIES CROP_HINTS:9 WEB_DETECTION DOCUMENT_TEXT_DETECTION PRODUCT_SEARCH
  OBJECT_LOCALIZATION:19
GcsDestination uri:str
GcsSource uri:str
Image content:bytes source:ImageSource
ImageAnnotationContext uri:str page_number:int
ImageContext lat_long_rect:LatLongRect language_hints:*str crop_hints_params:CropHintsParams
  product_search_params:ProductSearchParams web_detection_params:WebDetectionParams
  text_detection_params:TextDetectionParams face_recognition_params:FaceRecognitionParams?
ImageProperties dominant_colors:DominantColorsAnnotation
ImageSource gcs_image_uri:str image_uri:str
InputConfig gcs_source:GcsSource mime_type:str content:bytes
LatLongRect min_lat_lng:google.type.LatLng max_lat_lng:google.type.LatLng
Likelihood = UNKNOWN VERY_UNLIKELY UNLIKELY POSSIBLE LIKELY VERY_LIKELY
LocalizedObjectAnnotation mid:str language_code:str name:str score:float bounding_poly:BoundingPoly
LocationInfo lat_lng:google.type.LatLng
NormalizedVertex x:float y:float
OutputConfig gcs_destination:GcsDestination batch_size:int
Page property:TextAnnotation.TextProperty width:int height:int blocks:*Block confidence:float
Paragraph property:TextAnnotation.TextProperty bounding_box:BoundingPoly words:*Word confidence:float
Position x:float y:float z:float
Product name:str display_name:str description:str product_category:str product_labels:*Product.KeyValue
Product.KeyValue key:str value:str
ProductSearchParams product_set:str product_categories:*str filter:str bounding_poly:BoundingPoly
ProductSearchResults index_time:google.protobuf.Timestamp results:*ProductSearchResults.Result
  product_grouped_results:*ProductSearchResults.GroupedResult
ProductSearchResults.GroupedResult bounding_poly:BoundingPoly results:*ProductSearchResults.Result
  object_annotations:*ProductSearchResults.ObjectAnnotation
ProductSearchResults.ObjectAnnotation mid:str language_code:str name:str score:float
ProductSearchResults.Result product:Product score:float image:str
Property name:str value:str uint64_value:long
SafeSearchAnnotation adult:Likelihood spoof:Likelihood medical:Likelihood violence:Likelihood racy:Likelihood
Symbol property:TextAnnotation.TextProperty bounding_box:BoundingPoly text:str confidence:float
TextAnnotation pages:*Page text:str
TextAnnotation.DetectedBreak type_:TextAnnotation.DetectedBreak.BreakType is_prefix:bool
TextAnnotation.DetectedBreak.BreakType = UNKNOWN SPACE SURE_SPACE EOL_SURE_SPACE HYPHEN LINE_BREAK
TextAnnotation.DetectedLanguage language_code:str confidence:float
TextAnnotation.TextProperty detected_languages:*TextAnnotation.DetectedLanguage
  detected_break:TextAnnotation.DetectedBreak
TextDetectionParams enable_text_detection_confidence_score:bool advanced_ocr_options:*str
Vertex x:int y:int
WebDetection web_entities:*WebDetection.WebEntity full_matching_images:*WebDetection.WebImage
  partial_matching_images:*WebDetection.WebImage pages_with_matching_images:*WebDetection.WebPage
  visually_similar_images:*WebDetection.WebImage best_guess_labels:*WebDetection.WebLabel
WebDetection.WebEntity entity_id:str score:float description:str
WebDetection.WebImage url:str score:float
WebDetection.WebLabel label:str language_code:str
WebDetection.WebPage url:str score:float page_title:str full_matching_images:*WebDetection.WebImage
  partial_matching_images:*WebDetection.WebImage
WebDetectionParams include_geo_results:bool
Word property:TextAnnotation.TextProperty bounding_box:BoundingPoly symbols:*Symbol confidence:float
google.protobuf.Any type_url:str value:bytes
google.protobuf.FloatValue value:float
google.protobuf.Timestamp seconds:long nanos:int
google.rpc.Status code:int message:str details:*google.protobuf.Any
google.type.Color red:float green:float blue:float alpha:google.protobuf.FloatValue
google.type.LatLng latitude:double longitude:double
! AddProductToProductSetRequest BatchOperationMetadata CreateProductRequest CreateProductSetRequest
  CreateReferenceImageRequest DeleteProductRequest DeleteProductSetRequest DeleteReferenceImageRequest GetProductRequest
  GetProductSetRequest GetReferenceImageRequest ImageAnnotatorAsyncClient ImageAnnotatorClient
  ImportProductSetsGcsSource ImportProductSetsInputConfig ImportProductSetsRequest ImportProductSetsResponse
  ListProductSetsRequest ListProductSetsResponse ListProductsInProductSetRequest ListProductsInProductSetResponse
  ListProductsRequest ListProductsResponse ListReferenceImagesRequest ListReferenceImagesResponse OperationMetadata
  ProductSearchAsyncClient ProductSearchClient ProductSet ProductSetPurgeConfig PurgeProductsRequest ReferenceImage
  RemoveProductFromProductSetRequest UpdateProductRequest UpdateProductSetRequest
"""

LANGUAGE = """
AnalyzeEntitiesRequest document:Document encoding_type:EncodingType
AnalyzeEntitiesResponse entities:*Entity language:str
AnalyzeEntitySentimentRequest document:Document encoding_type:EncodingType
AnalyzeEntitySentimentResponse entities:*Entity language:str
AnalyzeSentimentRequest document:Document encoding_type:EncodingType
AnalyzeSentimentResponse document_sentiment:Sentiment language:str sentences:*Sentence
AnalyzeSyntaxRequest document:Document encoding_type:EncodingType
AnalyzeSyntaxResponse sentences:*Sentence tokens:*Token language:str
AnnotateTextRequest document:Document features:AnnotateTextRequest.Features encoding_type:EncodingType
AnnotateTextRequest.Features extract_syntax:bool extract_entities:bool extract_document_sentiment:bool
  extract_entity_sentiment:bool classify_text:bool classification_model_options:ClassificationModelOptions
  moderate_text:bool
AnnotateTextResponse sentences:*Sentence tokens:*Token entities:*Entity document_sentiment:Sentiment language:str
  categories:*ClassificationCategory moderation_categories:*ClassificationCategory
ClassificationCategory name:str confidence:float
ClassificationModelOptions v1_model:ClassificationModelOptions.V1Model|model_type
  v2_model:ClassificationModelOptions.V2Model|model_type
ClassificationModelOptions.V1Model
ClassificationModelOptions.V2Model
  content_categories_version:ClassificationModelOptions.V2Model.ContentCategoriesVersion
ClassificationModelOptions.V2Model.ContentCategoriesVersion = CONTENT_CATEGORIES_VERSION_UNSPECIFIED V1 V2
ClassifyTextRequest document:Document classification_model_options:ClassificationModelOptions
ClassifyTextResponse categories:*ClassificationCategory
DependencyEdge head_token_index:int label:DependencyEdge.Label
DependencyEdge.Label = UNKNOWN ABBREV ACOMP ADVCL ADVMOD AMOD APPOS ATTR AUX AUXPASS CC CCOMP CONJ CSUBJ CSUBJPASS DEP
  DET DISCOURSE DOBJ EXPL GOESWITH IOBJ MARK MWE MWV NEG NN NPADVMOD NSUBJ NSUBJPASS NUM NUMBER P PARATAXIS PARTMOD
  PCOMP POBJ POSS POSTNEG PRECOMP PRECONJ PREDET PREF PREP PRONL PRT PS QUANTMOD RCMOD RCMODREL RDROP REF REMNANT
  REPARANDUM ROOT SNUM SUFF TMOD TOPIC VMOD VOCATIVE XCOMP SUFFIX TITLE ADVPHMOD AUXCAUS AUXVV DTMOD FOREIGN KW LIST
  NOMC NOMCSUBJ NOMCSUBJPASS NUMC COP DISLOCATED ASP GMOD GOBJ INFMOD MES NCOMP
Document type_:Document.Type content:str|source gcs_content_uri:str|source language:str reference_web_uri:str?
  boilerplate_handling:Document.BoilerplateHandling?
Document.BoilerplateHandling = BOILERPLATE_HANDLING_UNSPECIFIED SKIP_BOILERPLATE KEEP_BOILERPLATE
Document.Type = TYPE_UNSPECIFIED PLAIN_TEXT HTML
EncodingType = NONE UTF8 UTF16 UTF32
Entity name:str type_:Entity.Type metadata:%str salience:float mentions:*EntityMention sentiment:Sentiment
Entity.Type = UNKNOWN PERSON LOCATION ORGANIZATION EVENT WORK_OF_ART CONSUMER_GOOD OTHER PHONE_NUMBER:9 ADDRESS DATE
  NUMBER PRICE
EntityMention text:TextSpan type_:EntityMention.Type sentiment:Sentiment
EntityMention.Type = TYPE_UNKNOWN PROPER COMMON
ModerateTextRequest document:Document
ModerateTextResponse moderation_categories:*ClassificationCategory
PartOfSpeech tag:PartOfSpeech.Tag aspect:PartOfSpeech.Aspect case:PartOfSpeech.Case form:PartOfSpeech.Form
  gender:PartOfSpeech.Gender mood:PartOfSpeech.Mood number:PartOfSpeech.Number person:PartOfSpeech.Person
  proper:PartOfSpeech.Proper reciprocity:PartOfSpeech.Reciprocity tense:PartOfSpeech.Tense voice:PartOfSpeech.Voice
PartOfSpeech.Aspect = ASPECT_UNKNOWN PERFECTIVE IMPERFECTIVE PROGRESSIVE
PartOfSpeech.Case = CASE_UNKNOWN ACCUSATIVE ADVERBIAL COMPLEMENTIVE DATIVE GENITIVE INSTRUMENTAL LOCATIVE NOMINATIVE
  OBLIQUE PARTITIVE PREPOSITIONAL REFLEXIVE_CASE RELATIVE_CASE VOCATIVE
PartOfSpeech.Form = FORM_UNKNOWN ADNOMIAL AUXILIARY COMPLEMENTIZER FINAL_ENDING GERUND REALIS IRREALIS SHORT LONG ORDER
  SPECIFIC
PartOfSpeech.Gender = GENDER_UNKNOWN FEMININE MASCULINE NEUTER
PartOfSpeech.Mood = MOOD_UNKNOWN CONDITIONAL_MOOD IMPERATIVE INDICATIVE INTERROGATIVE JUSSIVE SUBJUNCTIVE
PartOfSpeech.Number = NUMBER_UNKNOWN SINGULAR PLURAL DUAL
PartOfSpeech.Person = PERSON_UNKNOWN FIRST SECOND THIRD REFLEXIVE_PERSON
PartOfSpeech.Proper = PROPER_UNKNOWN PROPER NOT_PROPER
PartOfSpeech.Reciprocity = RECIPROCITY_UNKNOWN RECIPROCAL NON_RECIPROCAL
PartOfSpeech.Tag = UNKNOWN ADJ ADP ADV CONJ DET NOUN NUM PRON PRT PUNCT VERB X AFFIX
PartOfSpeech.Tense = TENSE_UNKNOWN CONDITIONAL_TENSE FUTURE PAST PRESENT IMPERFECT PLUPERFECT
PartOfSpeech.Voice = VOICE_UNKNOWN ACTIVE CAUSATIVE PASSIVE
Sentence text:TextSpan sentiment:Sentiment
Sentiment magnitude:float score:float
TextSpan content:str begin_offset:int
Token text:TextSpan part_of_speech:PartOfSpeech dependency_edge:DependencyEdge lemma:str
! LanguageServiceAsyncClient LanguageServiceClient
"""

LANGUAGE_V2 = """
AnalyzeEntitiesRequest document:Document encoding_type:EncodingType
AnalyzeEntitiesResponse entities:*Entity language_code:str language_supported:bool
AnalyzeSentimentRequest document:Document encoding_type:EncodingType
AnalyzeSentimentResponse document_sentiment:Sentiment language_code:str sentences:*Sentence language_supported:bool
AnnotateTextRequest document:Document features:AnnotateTextRequest.Features encoding_type:EncodingType
AnnotateTextRequest.Features extract_entities:bool extract_document_sentiment:bool classify_text:bool moderate_text:bool
AnnotateTextResponse sentences:*Sentence entities:*Entity document_sentiment:Sentiment language_code:str
  categories:*ClassificationCategory moderation_categories:*ClassificationCategory language_supported:bool
ClassificationCategory name:str confidence:float severity:float
ClassifyTextRequest document:Document
ClassifyTextResponse categories:*ClassificationCategory language_code:str language_supported:bool
Document type_:Document.Type content:str|source gcs_content_uri:str|source language_code:str
Document.Type = TYPE_UNSPECIFIED PLAIN_TEXT HTML
EncodingType = NONE UTF8 UTF16 UTF32
Entity name:str type_:Entity.Type metadata:%str mentions:*EntityMention sentiment:Sentiment
Entity.Type = UNKNOWN PERSON LOCATION ORGANIZATION EVENT WORK_OF_ART CONSUMER_GOOD OTHER PHONE_NUMBER:9 ADDRESS DATE
  NUMBER PRICE
EntityMention text:TextSpan type_:EntityMention.Type sentiment:Sentiment probability:float
EntityMention.Type = TYPE_UNKNOWN PROPER COMMON
ModerateTextRequest document:Document model_version:ModerateTextRequest.ModelVersion
ModerateTextRequest.ModelVersion = MODEL_VERSION_UNSPECIFIED MODEL_VERSION_1 MODEL_VERSION_2
ModerateTextResponse moderation_categories:*ClassificationCategory language_code:str language_supported:bool
Sentence text:TextSpan sentiment:Sentiment
Sentiment magnitude:float score:float
TextSpan content:str begin_offset:int
! LanguageServiceAsyncClient LanguageServiceClient
"""

SPEECH = """
CustomClass name:str custom_class_id:str items:*CustomClass.ClassItem kms_key_name:str? kms_key_version_name:str?
  uid:str? display_name:str? state:CustomClass.State? delete_time:google.protobuf.Timestamp?
  expire_time:google.protobuf.Timestamp? annotations:%str? etag:str? reconciling:bool?
CustomClass.ClassItem value:str
CustomClass.State = STATE_UNSPECIFIED ACTIVE:2 DELETED:4
LongRunningRecognizeMetadata progress_percent:int start_time:google.protobuf.Timestamp
  last_update_time:google.protobuf.Timestamp uri:str output_config:TranscriptOutputConfig?
LongRunningRecognizeRequest config:RecognitionConfig audio:RecognitionAudio output_config:TranscriptOutputConfig
LongRunningRecognizeResponse results:*SpeechRecognitionResult total_billed_time:google.protobuf.Duration
  output_config:TranscriptOutputConfig output_error:google.rpc.Status speech_adaptation_info:SpeechAdaptationInfo
  request_id:long
PhraseSet name:str phrases:*PhraseSet.Phrase boost:float kms_key_name:str? kms_key_version_name:str? uid:str?
  display_name:str? state:PhraseSet.State? delete_time:google.protobuf.Timestamp? expire_time:google.protobuf.Timestamp?
  annotations:%str? etag:str? reconciling:bool?
PhraseSet.Phrase value:str boost:float
PhraseSet.State = STATE_UNSPECIFIED ACTIVE:2 DELETED:4
RecognitionAudio content:bytes|audio_source uri:str|audio_source
RecognitionConfig encoding:RecognitionConfig.AudioEncoding sample_rate_hertz:int language_code:str max_alternatives:int
  profanity_filter:bool speech_contexts:*SpeechContext audio_channel_count:int enable_word_time_offsets:bool
  metadata:RecognitionMetadata enable_automatic_punctuation:bool enable_separate_recognition_per_channel:bool model:str
  use_enhanced:bool enable_word_confidence:bool alternative_language_codes:*str
  diarization_config:SpeakerDiarizationConfig adaptation:SpeechAdaptation
  enable_spoken_punctuation:google.protobuf.BoolValue enable_spoken_emojis:google.protobuf.BoolValue
  transcript_normalization:TranscriptNormalization enable_speaker_diarization:bool? diarization_speaker_count:int?
RecognitionConfig.AudioEncoding = ENCODING_UNSPECIFIED LINEAR16 FLAC MULAW AMR AMR_WB OGG_OPUS SPEEX_WITH_HEADER_BYTE
  MP3 WEBM_OPUS
RecognitionMetadata interaction_type:RecognitionMetadata.InteractionType industry_naics_code_of_audio:int
  microphone_distance:RecognitionMetadata.MicrophoneDistance original_media_type:RecognitionMetadata.OriginalMediaType
  recording_device_type:RecognitionMetadata.RecordingDeviceType recording_device_name:str original_mime_type:str
  audio_topic:str obfuscated_id:long?
RecognitionMetadata.InteractionType = INTERACTION_TYPE_UNSPECIFIED DISCUSSION PRESENTATION PHONE_CALL VOICEMAIL
  PROFESSIONALLY_PRODUCED VOICE_SEARCH VOICE_COMMAND DICTATION
RecognitionMetadata.MicrophoneDistance = MICROPHONE_DISTANCE_UNSPECIFIED NEARFIELD MIDFIELD FARFIELD
RecognitionMetadata.OriginalMediaType = ORIGINAL_MEDIA_TYPE_UNSPECIFIED AUDIO VIDEO
RecognitionMetadata.RecordingDeviceType = RECORDING_DEVICE_TYPE_UNSPECIFIED SMARTPHONE PC PHONE_LINE VEHICLE
  OTHER_OUTDOOR_DEVICE OTHER_INDOOR_DEVICE
RecognizeRequest config:RecognitionConfig audio:RecognitionAudio
RecognizeResponse results:*SpeechRecognitionResult total_billed_time:google.protobuf.Duration
  speech_adaptation_info:SpeechAdaptationInfo request_id:long using_legacy_models:bool?
SpeakerDiarizationConfig enable_speaker_diarization:bool min_speaker_count:int max_speaker_count:int speaker_tag:int
SpeechAdaptation phrase_sets:*PhraseSet phrase_set_references:*str custom_classes:*CustomClass
  abnf_grammar:SpeechAdaptation.ABNFGrammar
SpeechAdaptation.ABNFGrammar abnf_strings:*str
SpeechAdaptationInfo adaptation_timeout:bool timeout_message:str
SpeechContext phrases:*str boost:float
SpeechRecognitionAlternative transcript:str confidence:float words:*WordInfo
SpeechRecognitionResult alternatives:*SpeechRecognitionAlternative channel_tag:int
  result_end_time:google.protobuf.Duration language_code:str
StreamingRecognitionConfig config:RecognitionConfig single_utterance:bool interim_results:bool
  enable_voice_activity_events:bool voice_activity_timeout:StreamingRecognitionConfig.VoiceActivityTimeout
StreamingRecognitionConfig.VoiceActivityTimeout speech_start_timeout:google.protobuf.Duration
  speech_end_timeout:google.protobuf.Duration
StreamingRecognitionResult alternatives:*SpeechRecognitionAlternative is_final:bool stability:float
  result_end_time:google.protobuf.Duration channel_tag:int language_code:str
StreamingRecognizeRequest streaming_config:StreamingRecognitionConfig|streaming_request
  audio_content:bytes|streaming_request
StreamingRecognizeResponse error:google.rpc.Status results:*StreamingRecognitionResult
  speech_event_type:StreamingRecognizeResponse.SpeechEventType total_billed_time:google.protobuf.Duration
  speech_event_time:google.protobuf.Duration speech_adaptation_info:SpeechAdaptationInfo request_id:long
StreamingRecognizeResponse.SpeechEventType = SPEECH_EVENT_UNSPECIFIED END_OF_SINGLE_UTTERANCE SPEECH_ACTIVITY_BEGIN
  SPEECH_ACTIVITY_END SPEECH_ACTIVITY_TIMEOUT
TranscriptNormalization entries:*TranscriptNormalization.Entry
TranscriptNormalization.Entry search:str replace:str case_sensitive:bool
TranscriptOutputConfig gcs_uri:str|output_type
WordInfo start_time:google.protobuf.Duration end_time:google.protobuf.Duration word:str confidence:float speaker_tag:int
  speaker_label:str
google.protobuf.Any type_url:str value:bytes
google.protobuf.BoolValue value:bool
google.protobuf.Duration seconds:long nanos:int
google.protobuf.Timestamp seconds:long nanos:int
google.rpc.Status code:int message:str details:*google.protobuf.Any
! AdaptationAsyncClient AdaptationClient CreateCustomClassRequest CreatePhraseSetRequest DeleteCustomClassRequest
  DeletePhraseSetRequest GetCustomClassRequest GetPhraseSetRequest ListCustomClassesRequest ListCustomClassesResponse
  ListPhraseSetRequest ListPhraseSetResponse SpeechAsyncClient SpeechClient UpdateCustomClassRequest
  UpdatePhraseSetRequest
"""
