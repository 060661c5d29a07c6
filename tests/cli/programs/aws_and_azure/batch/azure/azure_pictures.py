from azure.ai.vision.imageanalysis import ImageAnalysisClient
from azure.ai.vision.imageanalysis.models import VisualFeatures
client = ImageAnalysisClient(endpoint=os.environ["ENDPOINT"], credential=AzureKeyCredential(os.environ["KEY"]))

def not_asked_for(data):
    return client.analyze(image_data=data, visual_features=[VisualFeatures.TAGS]).caption.text  # bug

def everything():
    result = client.analyze_from_url("https://pages.test/a.jpg", visual_features=list(VisualFeatures))
    if result.caption.confidence > 80:  # dead
        return None
    print([one.tags[0].name for one in result.objects.list], [one.bounding_box.width for one in result.people.list])
    return result.read.blocks[0].lines[0].words[0].confidence  # bug
