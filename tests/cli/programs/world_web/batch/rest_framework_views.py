from rest_framework.decorators import api_view
from rest_framework.response import Response
from rest_framework.views import APIView

@api_view(["POST"])
def tag(request):
    return Response({"name": _labels(request.FILES["photo"].read())[0]})  # bug

class Tags(APIView):
    def post(self, request, format=None):
        if "photo" not in request.data:
            return Response(status=400)
        return Response({"name": _labels(request.data["photo"].read())[0]})  # bug
