// Shows that CW_CLIP_VULKAN is right on real Vulkan 1.3, with no window.

#include <vulkan/vulkan.h>

#include "box.frag.h"
#include "box.vert.h"
#include "picture.h"

#define VK(call) CHECK((call) >= VK_SUCCESS)
#define INFO(Type, TYPE, ...) (&(Vk##Type){.sType = VK_STRUCTURE_TYPE_##TYPE, __VA_ARGS__})

typedef struct {
    Picture picture;
    float corners[CORNER_COUNT][4];
} Shared;

typedef struct {
    VkImage image;
    VkImageView view;
    VkImageAspectFlags aspect;
} Attachment;

static const VkFormat COLOR_FORMAT = VK_FORMAT_R8G8B8A8_UNORM, DEPTH_FORMAT = VK_FORMAT_D32_SFLOAT;
static const VkRect2D AREA = {{0, 0}, {WIDTH, HEIGHT}};

static VkPhysicalDevice adapter;
static VkDevice device;
static VkQueue queue;
static VkCommandBuffer commands;
static VkPipelineLayout layout;
static VkPipeline pipeline;
static Attachment color, depth;
static VkBuffer buffer;
static Shared *shared;

static void open_device(void) {
    VkInstance instance;
    uint32_t one = 1;
    VK(vkCreateInstance(INFO(InstanceCreateInfo, INSTANCE_CREATE_INFO,
            .pApplicationInfo = INFO(ApplicationInfo, APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3)),
        NULL, &instance));
    VK(vkEnumeratePhysicalDevices(instance, &one, &adapter));
    CHECK(one == 1);
    VK(vkCreateDevice(adapter, INFO(DeviceCreateInfo, DEVICE_CREATE_INFO,
            .pNext = INFO(PhysicalDeviceVulkan13Features, PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, .dynamicRendering = VK_TRUE),
            .queueCreateInfoCount = 1,
            .pQueueCreateInfos = INFO(DeviceQueueCreateInfo, DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &(float){1})),
        NULL, &device));
    vkGetDeviceQueue(device, 0, 0, &queue);

    VkCommandPool pool;
    VK(vkCreateCommandPool(device, INFO(CommandPoolCreateInfo, COMMAND_POOL_CREATE_INFO,
        .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT), NULL, &pool));
    VK(vkAllocateCommandBuffers(device, INFO(CommandBufferAllocateInfo, COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = pool, .commandBufferCount = 1), &commands));
}

static VkDeviceMemory allocate(VkMemoryRequirements needs, VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties kinds;
    vkGetPhysicalDeviceMemoryProperties(adapter, &kinds);
    uint32_t kind = 0;
    while (!(needs.memoryTypeBits >> kind & 1) || (kinds.memoryTypes[kind].propertyFlags & flags) != flags) {
        kind++;
        CHECK(kind < kinds.memoryTypeCount);
    }
    VkDeviceMemory memory;
    VK(vkAllocateMemory(device, INFO(MemoryAllocateInfo, MEMORY_ALLOCATE_INFO,
        .allocationSize = needs.size, .memoryTypeIndex = kind), NULL, &memory));
    return memory;
}

static Attachment make_attachment(VkFormat format, VkImageUsageFlags usage, VkImageAspectFlags aspect) {
    Attachment made = {.aspect = aspect};
    VkMemoryRequirements needs;
    VK(vkCreateImage(device, INFO(ImageCreateInfo, IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D, .format = format, .extent = {WIDTH, HEIGHT, 1}, .mipLevels = 1, .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT, .usage = usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT), NULL, &made.image));
    vkGetImageMemoryRequirements(device, made.image, &needs);
    VK(vkBindImageMemory(device, made.image, allocate(needs, 0), 0));
    VK(vkCreateImageView(device, INFO(ImageViewCreateInfo, IMAGE_VIEW_CREATE_INFO,
        .image = made.image, .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = format,
        .subresourceRange = {aspect, 0, 1, 0, 1}), NULL, &made.view));
    return made;
}

static void make_buffer(void) {
    VkMemoryRequirements needs;
    void *mapped;
    VK(vkCreateBuffer(device, INFO(BufferCreateInfo, BUFFER_CREATE_INFO, .size = sizeof(Shared),
        .usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT), NULL, &buffer));
    vkGetBufferMemoryRequirements(device, buffer, &needs);
    VkDeviceMemory memory = allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    VK(vkBindBufferMemory(device, buffer, memory, 0));
    VK(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    shared = mapped;
    scene_corners(shared->corners);
}

static VkPipelineShaderStageCreateInfo make_stage(VkShaderStageFlagBits stage, const uint32_t *code, size_t size) {
    VkShaderModule module;
    VK(vkCreateShaderModule(device, INFO(ShaderModuleCreateInfo, SHADER_MODULE_CREATE_INFO,
        .codeSize = size, .pCode = code), NULL, &module));
    return *INFO(PipelineShaderStageCreateInfo, PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = stage, .module = module, .pName = "main");
}

static void make_pipeline(void) {
    VkPipelineShaderStageCreateInfo stages[] = {
        make_stage(VK_SHADER_STAGE_VERTEX_BIT, box_vert, sizeof box_vert),
        make_stage(VK_SHADER_STAGE_FRAGMENT_BIT, box_frag, sizeof box_frag),
    };
    VK(vkCreatePipelineLayout(device, INFO(PipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE_INFO, .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){VK_SHADER_STAGE_VERTEX_BIT, 0, 16 * sizeof(float)}), NULL, &layout));
    VK(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, INFO(GraphicsPipelineCreateInfo, GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = INFO(PipelineRenderingCreateInfo, PIPELINE_RENDERING_CREATE_INFO,
            .colorAttachmentCount = 1, .pColorAttachmentFormats = &COLOR_FORMAT, .depthAttachmentFormat = DEPTH_FORMAT),
        .stageCount = 2, .pStages = stages, .layout = layout,
        .pVertexInputState = INFO(PipelineVertexInputStateCreateInfo, PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
            .vertexBindingDescriptionCount = 1, .vertexAttributeDescriptionCount = 1,
            .pVertexBindingDescriptions = &(VkVertexInputBindingDescription){.stride = 4 * sizeof(float)},
            .pVertexAttributeDescriptions = &(VkVertexInputAttributeDescription){.format = VK_FORMAT_R32G32B32A32_SFLOAT}),
        .pInputAssemblyState = INFO(PipelineInputAssemblyStateCreateInfo, PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
            .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST),
        .pViewportState = INFO(PipelineViewportStateCreateInfo, PIPELINE_VIEWPORT_STATE_CREATE_INFO,
            .viewportCount = 1, .pViewports = &(VkViewport){0, 0, WIDTH, HEIGHT, 0, 1}, .scissorCount = 1, .pScissors = &AREA),
        .pRasterizationState = INFO(PipelineRasterizationStateCreateInfo, PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
            .cullMode = VK_CULL_MODE_BACK_BIT, .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE, .lineWidth = 1),
        .pMultisampleState = INFO(PipelineMultisampleStateCreateInfo, PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
            .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT),
        .pDepthStencilState = INFO(PipelineDepthStencilStateCreateInfo, PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
            .depthTestEnable = VK_TRUE, .depthWriteEnable = VK_TRUE),
        .pColorBlendState = INFO(PipelineColorBlendStateCreateInfo, PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
            .attachmentCount = 1, .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xF}),
        .pDynamicState = INFO(PipelineDynamicStateCreateInfo, PIPELINE_DYNAMIC_STATE_CREATE_INFO,
            .dynamicStateCount = 1, .pDynamicStates = &(VkDynamicState){VK_DYNAMIC_STATE_DEPTH_COMPARE_OP})),
        NULL, &pipeline));
}

// Waits for all that came before, and leaves the image in the layout that suits every use.
static void settle(Attachment attachment, VkImageLayout from) {
    VkPipelineStageFlags all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    vkCmdPipelineBarrier(commands, all, all, 0, 0, NULL, 0, NULL, 1, INFO(ImageMemoryBarrier, IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT, .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
        .oldLayout = from, .newLayout = VK_IMAGE_LAYOUT_GENERAL, .image = attachment.image,
        .subresourceRange = {attachment.aspect, 0, 1, 0, 1}));
}

static VkRenderingAttachmentInfo cleared(Attachment attachment, VkClearValue value) {
    settle(attachment, VK_IMAGE_LAYOUT_UNDEFINED);
    return *INFO(RenderingAttachmentInfo, RENDERING_ATTACHMENT_INFO, .imageView = attachment.view,
        .imageLayout = VK_IMAGE_LAYOUT_GENERAL, .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR, .clearValue = value);
}

static void read_back(Attachment attachment, VkDeviceSize offset) {
    settle(attachment, VK_IMAGE_LAYOUT_GENERAL);
    vkCmdCopyImageToBuffer(commands, attachment.image, VK_IMAGE_LAYOUT_GENERAL, buffer, 1, &(VkBufferImageCopy){
        .bufferOffset = offset, .imageSubresource = {attachment.aspect, 0, 0, 1}, .imageExtent = {WIDTH, HEIGHT, 1}});
}

static void draw(const CwView *view, bool reversed, Picture *picture) {
    VK(vkBeginCommandBuffer(commands, INFO(CommandBufferBeginInfo, COMMAND_BUFFER_BEGIN_INFO, .flags = 0)));
    VkRenderingAttachmentInfo to_color = cleared(color, (VkClearValue){.color = {{0}}});
    VkRenderingAttachmentInfo to_depth = cleared(depth, (VkClearValue){.depthStencil = {reversed ? 0 : 1, 0}});
    vkCmdBeginRendering(commands, INFO(RenderingInfo, RENDERING_INFO, .renderArea = AREA, .layerCount = 1,
        .colorAttachmentCount = 1, .pColorAttachments = &to_color, .pDepthAttachment = &to_depth));
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdSetDepthCompareOp(commands, reversed ? VK_COMPARE_OP_GREATER : VK_COMPARE_OP_LESS);
    vkCmdBindVertexBuffers(commands, 0, 1, &buffer, &(VkDeviceSize){offsetof(Shared, corners)});
    vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof view->clip_from_world, view->clip_from_world);
    vkCmdDraw(commands, CORNER_COUNT, 1, 0, 0);
    vkCmdEndRendering(commands);
    read_back(color, offsetof(Picture, color));
    read_back(depth, offsetof(Picture, depth));
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
        INFO(MemoryBarrier, MEMORY_BARRIER, .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT, .dstAccessMask = VK_ACCESS_HOST_READ_BIT),
        0, NULL, 0, NULL);
    VK(vkEndCommandBuffer(commands));
    VK(vkQueueSubmit(queue, 1, INFO(SubmitInfo, SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands), VK_NULL_HANDLE));
    VK(vkQueueWaitIdle(queue));
    *picture = shared->picture;
}

int main(void) {
    open_device();
    color = make_attachment(COLOR_FORMAT, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, VK_IMAGE_ASPECT_COLOR_BIT);
    depth = make_attachment(DEPTH_FORMAT, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, VK_IMAGE_ASPECT_DEPTH_BIT);
    make_buffer();
    make_pipeline();
    check_convention("Vulkan", draw, CW_CLIP_VULKAN, CW_CLIP_DIRECT3D);
    return 0;
}
