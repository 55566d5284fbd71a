Shaders: [{Stage: Pixel, Entry: main}]
Inputs: [{Name: TEXCOORD0, Data: [2, 0], Ddx: [1]}]
DescriptorSets: []
